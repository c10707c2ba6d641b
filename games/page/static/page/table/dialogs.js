/** @import { Resignation, You } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { get } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { plural, t, term } from "../base/language.js";
import { explain } from "../base/messages.js";
import { button, confirmThen, openDialog } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { PLACES } from "../cards/terms.js";
import { describe, seatName } from "./naming.js";
import { companyAt, debtsView, priceText } from "./reckoning.js";

/** @param {LiveGame} live @param {import("./mover.js").Mover} mover */
export function showPeek(live, mover) {
  const { game } = live;
  const { seat: mine, peeks_left, peeked } = /** @type {You} */ (game.you);
  const targets = game.seats.filter(({ seat, state }) => seat !== mine && state === "playing");
  /** @param {number} target */
  const peekAt = async (target) => {
    dialog.close();
    if ((await mover.make({ action: "peek", target })) && !live.signal.aborted)
      showPeek(live, mover);
  };
  const dialog = openDialog(
    t("Peek"),
    ...peeked.flatMap(({ seat, cards, move }) => [
      h("h3", {}, t("{name}’s hand at move {n}", { name: seatName(game, seat), n: move })),
      fan(cards, "open-hand"),
    ]),
    h(
      "p",
      "muted",
      peeks_left
        ? plural(
            "You have {n} peek left. Everyone will see that you used it. Whose hand?",
            "You have {n} peeks left. Everyone will see that you used one. Whose hand?",
            { n: peeks_left },
          )
        : t("You have no peeks left."),
    ),
    peeks_left > 0 &&
      h(
        "div",
        "row",
        ...targets.map(({ seat }) => button(seatName(game, seat), () => peekAt(seat))),
      ),
  );
}

/** Says what it would cost, which changes as others move. @param {LiveGame} live @param {import("./mover.js").Mover} mover */
export function confirmResignation(live, mover) {
  const warning = t("You will take the worst place that is still free, and pay for it.");
  const dialog = confirmThen(t("Resign"), warning, () => mover.make({ action: "resign" }));
  const cost = h("div", { class: "stack", "aria-live": "polite" });
  dialog.querySelector(".dialog-body > p")?.after(cost);
  let asked = -1;
  async function ask() {
    const { move_count } = live.game;
    if (asked === move_count) return;
    asked = move_count;
    const content = await get(`${live.path}/resignation`).then(
      (answer) => costView(live.game, answer),
      (error) => [h("p", "error", explain(error))],
    );
    if (asked === move_count) fill(cost, ...content);
  }
  ask();
  live.addEventListener("change", ask);
  dialog.addEventListener("close", () => live.removeEventListener("change", ask));
}

/** @param {import("api").Game} game @param {Resignation} resignation */
function costView(game, { place, debts, may_rise }) {
  const company = companyAt(game);
  const total = debts.reduce((sum, { stakes }) => sum + stakes, 0);
  // The last place pays everyone alike, and who they are makes no difference here.
  const lines = debts
    .filter(({ reason }, index) => reason !== "loser" || debts[index - 1]?.reason !== reason)
    .map((debt) => {
      const alike = debt.reason === "loser" ? debts.filter((d) => d.reason === "loser") : [debt];
      const sum = (/** @type {"owed" | "stakes"} */ key) => alike.reduce((n, d) => n + d[key], 0);
      return { ...debt, to: null, owed: sum("owed"), stakes: sum("stakes") };
    });
  const words = { place: term(PLACES, place).toLowerCase(), price: priceText(company, total) };
  return [
    h("p", "notice", h("b", {}, t("You would come {place}, and pay {price}.", words))),
    lines.length > 0 && debtsView(company, lines),
    may_rise &&
      total < game.max_loss &&
      h(
        "p",
        "muted",
        t("How the others finish could still raise this, to {price} at most.", {
          price: priceText(company, game.max_loss),
        }),
      ),
  ];
}

/** The history, newest first. @param {LiveGame} live */
export function showMoves(live) {
  const list = h("ol", { class: "history", reversed: true });
  const draw = () =>
    fill(list, ...live.moves.toReversed().map((move) => h("li", {}, describe(live.game, move))));
  draw();
  live.addEventListener("change", draw);
  openDialog(t("Moves"), list).addEventListener("close", () =>
    live.removeEventListener("change", draw),
  );
}
