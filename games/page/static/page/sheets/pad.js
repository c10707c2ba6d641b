// The keeper's pad, at the foot of the screen: the names stay put, and other keys appear above them.

/** @import { Chopping } from "./chops.js" */
/** @import { Entry } from "./draft.js" */
/** @import { LiveSheet } from "./live-sheet.js" */
import { fill, h } from "../base/dom.js";
import { plural, t, term, tIn } from "../base/language.js";
import { nameView } from "../base/names.js";
import { PLACES } from "../cards/terms.js";
import { chainKeys, choppingKeys, newChopKeys } from "./chops.js";
import { Draft } from "./draft.js";
import { countKeys, frozenKey, instantKeys, leftKeys, winnerKeys } from "./extras.js";
import { key, keyRow } from "./keys.js";
import { namesOn } from "./naming.js";

/** @param {LiveSheet} live */
export function padView(live) {
  const names = namesOn(live.sheet);
  const { rules } = live.sheet;
  const chops = !!rules.penalties && Object.keys(rules.bombs).length > 0;
  let draft = new Draft(live.sheet, live.kept("draft"));
  /** Whose cards are being entered, where the hand ends with its winner. @type {number | undefined} */
  let chosen;
  /** @type {Chopping | null} */
  let chopping = null;
  let asksInstant = false;
  const extras = h("div", "pad-extras");
  const prompt = h("p", { class: "pad-prompt", role: "status" });
  const board = h("div", "pad-board");
  const element = h(
    "section",
    { class: "pad", "aria-label": t("Enter a hand") },
    extras,
    prompt,
    board,
  );
  // After the key's own listener, which changes the draft.
  element.addEventListener("click", (event) => {
    const pressed = event.target instanceof Element && event.target.closest("button");
    if (!pressed) return;
    draw();
    /** @type {HTMLElement | null} */
    const same = element.querySelector(`[data-key="${pressed.dataset.key}"]:enabled`);
    (same ?? board.querySelector("button"))?.focus({ preventScroll: true });
  });

  /** @param {Entry | null} entry */
  function begin(entry) {
    draft = new Draft(live.sheet, entry);
    [chosen, chopping, asksInstant] = [undefined, null, false];
  }

  function save() {
    live.add(draft.hand(), draft.entry);
    begin(null);
  }

  /** @param {number} seat */
  function tapName(seat) {
    const { playsOn, unplaced, winner, entry } = draft;
    if (winner === undefined || entry.order.includes(seat)) draft.goOut(seat);
    else if (!playsOn) chosen = seat;
    else if (entry.frozen.includes(seat)) draft.toggleFrozen(seat);
    else if (unplaced.length > 1) draft.goOut(seat);
    else save();
  }

  /** @param {number} seat */
  function nameKey(seat) {
    const { order, frozen, left } = draft.entry;
    const place = order.indexOf(seat) + 1;
    const { count, cards, bombs } = left[seat];
    const holds = draft.holders.includes(seat);
    const more = holds && cards.length + bombs.length > 0 ? " +" : "";
    const size = frozen.includes(seat)
      ? t("Frozen")
      : holds && count && plural("{n} card", "{n} cards", { n: count });
    const note = place ? term(PLACES, place) : `${size || ""}${more}`;
    const look = `is-name ${holds && !draft.playsOn && seat === chosen ? "chosen" : ""}`;
    return key(
      `name ${seat}`,
      [nameView(names[seat]), note && h("small", {}, note)],
      () => tapName(seat),
      {
        on: place > 0,
        look,
      },
    );
  }

  function extraKeys() {
    const { winner, holders, playsOn, entry } = draft;
    const setChop = (/** @type {Chopping | null} */ chop) => (chopping = chop);
    if (chopping) return choppingKeys(draft, names, chopping, setChop);
    if (winner !== undefined && (asksInstant || entry.instant))
      return [instantKeys(draft, () => (asksInstant = false))];
    const next = () => (chosen = draft.uncounted[0] ?? chosen);
    return [
      chops && newChopKeys(draft, setChop),
      ...chainKeys(draft, names, setChop),
      winner !== undefined &&
        entry.order.length === 1 &&
        winnerKeys(draft, names[winner], () => (asksInstant = true)),
      playsOn && keyRow(t("Frozen"), ...draft.losers.map((s) => frozenKey(draft, s, names[s]))),
      ...holders
        .filter((seat) => playsOn || seat === chosen)
        .flatMap((s) => [leftKeys(draft, s, names[s]), countKeys(draft, s, names[s], next)]),
    ];
  }

  function promptText() {
    const { winner, unplaced, playsOn, isComplete, uncounted, entry } = draft;
    if (chopping) return t("Who chopped it?");
    if (winner === undefined) return t("Who went out first?");
    if (playsOn && !isComplete) return t("Who went out next?");
    if (!isComplete) return t("Count {name}’s cards.", { name: names[uncounted[0]] });
    return playsOn && unplaced.length && !entry.instant
      ? t("Tap {name} to save the hand.", { name: names[unplaced[0]] })
      : t("Save the hand.");
  }

  function draw() {
    live.keep("draft", draft.isEmpty ? null : draft.entry);
    if (chosen === undefined || !draft.holders.includes(chosen))
      chosen = draft.uncounted[0] ?? draft.holders[0];
    const { seats, isEmpty, isComplete } = draft;
    const aside = !!chopping || asksInstant;
    fill(extras, ...extraKeys());
    prompt.textContent = promptText();
    fill(
      board,
      !chopping && h("div", "pad-names", ...seats.map(nameKey)),
      h(
        "div",
        "pad-actions",
        aside
          ? key("clear", tIn("dismiss", "Cancel"), () => ([chopping, asksInstant] = [null, false]))
          : key("clear", t("Clear"), () => begin(null), { disabled: isEmpty }),
        key("save", t("Save"), save, { disabled: aside || !isComplete, look: "primary" }),
      ),
    );
    extras.scrollTop = aside ? 0 : extras.scrollHeight;
  }

  draw();
  return {
    element,
    /** Takes back a hand that was refused. @param {Entry} entry */
    correct(entry) {
      begin(entry);
      draw();
    },
  };
}
