// A sheet's hands, the latest first, each with its payments explained.

/** @import { Hand } from "api" */
/** @import { Entry } from "./draft.js" */
/** @import { LiveSheet, Unsent } from "./live-sheet.js" */
import { fill, h } from "../base/dom.js";
import { t, term } from "../base/language.js";
import { button, confirmThen } from "../base/widgets.js";
import { withSuits } from "../cards/cards.js";
import { INSTANT_WINS } from "../cards/terms.js";
import { debtsView } from "../table/reckoning.js";
import { companyOn, namesOn } from "./naming.js";

/** @param {LiveSheet} live @param {(entry: Entry) => void} correct */
export function handsView(live, correct) {
  const element = h("div", "stack");
  const waiting = h("div", "stack unsent-hands");
  const list = h("div", "scored-hands");
  /** Drawn once, so that an open one stays open. @type {Map<string, HTMLDetailsElement>} */
  const drawn = new Map();
  element.append(waiting, list);

  function update() {
    const { hands } = live.sheet;
    const nameOf = (/** @type {Hand} */ hand) => `${hand.number} ${hand.struck}`;
    const latest = hands.at(-1);
    if (latest && !drawn.has(nameOf(latest))) for (const one of drawn.values()) one.open = false;
    for (const hand of hands.filter((one) => !drawn.has(nameOf(one))))
      drawn.set(nameOf(hand), handView(live, hand, hand === latest && !hand.struck));
    fill(waiting, ...live.unsent.toReversed().map((one) => unsentView(live, one, correct)));
    fill(
      list,
      ...hands.toReversed().map((hand) => drawn.get(nameOf(hand))),
      !latest && h("p", "muted", t("No hands yet.")),
    );
  }
  return { element, update };
}

/** @param {LiveSheet} live @param {number[]} places */
function ranking(live, places) {
  const names = namesOn(live.sheet);
  return places.map((_, index) => names[places.indexOf(index + 1)]).join(" › ");
}

/** @param {LiveSheet} live @param {Hand} hand @param {boolean} open */
function handView(live, hand, open) {
  const { number: n, struck, instant_win } = hand;
  const warning = t("Hand {n} stays on the sheet, marked, and no longer counts.", { n });
  const strike = () => confirmThen(t("Strike out"), warning, () => live.strike(hand));
  return h(
    "details",
    { open, class: struck && "struck" },
    h(
      "summary",
      {},
      t("Hand {n}", { n }),
      struck && h("span", "badge", t("Struck out")),
      h("small", {}, ranking(live, hand.places)),
    ),
    instant_win &&
      h("p", "muted", t("An instant win, with {hand}.", { hand: term(INSTANT_WINS, instant_win) })),
    debtsView(companyOn(live.sheet), hand.debts),
    live.sheet.writable && !struck && button(t("Strike out"), strike),
  );
}

/** @param {LiveSheet} live @param {Unsent} unsent @param {(entry: Entry) => void} correct */
function unsentView(live, { key, hand, entry, refusal }, correct) {
  const takeBack = () => {
    live.forget(key);
    correct(entry);
  };
  const state = live.offline
    ? t("Kept on this phone. It will be sent when the connection is back.")
    : t("Sending…");
  return h(
    "div",
    "notice stack",
    h("b", {}, ranking(live, hand.places)),
    refusal
      ? h("p", { class: "loss", role: "alert" }, withSuits(refusal))
      : h("p", "muted", live.trouble || state),
    !!refusal &&
      h(
        "div",
        "row",
        button(t("Correct it"), takeBack),
        button(t("Remove"), () => live.forget(key)),
      ),
    !refusal && !!live.trouble && button(t("Try again"), () => live.deliver()),
  );
}
