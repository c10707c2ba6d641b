// One of my mistakes, to be played again.

/** @import { Drill, MarkedAnswer, You } from "api" */
/** @import { Attempt, Scene } from "./board.js" */
import { post } from "../base/api.js";
import { h } from "../base/dom.js";
import { duration, t } from "../base/language.js";
import { button } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { betterMove, costOf, reasonFor, verdictBadge } from "../review/verdicts.js";
import { avatar, describe, seatName } from "../table/naming.js";
import { promptFor } from "../table/prompt.js";
import { boardView } from "./board.js";

/**
 * @param {Drill} drill
 * @param {{practice: boolean, onward: (look: string) => HTMLElement}} how Practice leaves its schedule alone.
 */
export function drillView(drill, { practice, onward }) {
  const board = boardView(judge);
  const scene = sceneOf(drill);
  const drawnAt = Date.now();

  /** @param {Attempt} move */
  async function judge(move) {
    /** @type {MarkedAnswer} */
    const marked = await post(`/me/drills/${drill.id}/answer`, { ...move, practice });
    const { right, loss, best, due_at } = marked;
    const now = Date.parse(drill.view.now) + Date.now() - drawnAt;
    const time = duration(60 * Math.round((Date.parse(due_at) - now) / 60_000));
    const again = () => board.show(scene);
    board.conclude(
      right,
      h("div", "row", h("b", {}, right ? t("Right!") : t("Not this one.")), verdictBadge(marked)),
      !right && h("p", {}, reasonFor(marked), " ", costOf(loss)),
      marked.verdict !== "best" && betterMove(best, { folded: !right }),
      !practice && h("p", "muted", t("This drill comes back in {time}.", { time })),
      h(
        "div",
        "row",
        !right && button(t("Try again"), again, "primary"),
        onward(right ? "primary" : ""),
      ),
    );
    // Once I know that a move is wrong, a right one shows nothing about what I remember.
    practice = true;
  }

  board.show(scene);
  return h("div", "stack", board.element, storyOf(drill));
}

/** @param {Drill} drill @returns {Scene} */
function sceneOf({ view }) {
  const { seats, table } = view;
  const you = /** @type {You} */ (view.you);
  const inTurn = [...seats.slice(you.seat + 1), ...seats.slice(0, you.seat)];
  return {
    rivals: inTurn
      .filter(({ state }) => state === "playing")
      .map(({ seat, cards_left, declined, locked_out }) => ({
        name: seatName(view, seat),
        avatar: avatar(view, seat),
        cards: cards_left,
        passed: declined || locked_out,
      })),
    table: table && { ...table, name: seatName(view, table.seat) },
    hand: you.hand,
    plays: you.legal_plays,
    prompt: promptFor(view),
    outOfTurn: view.turn !== you.seat,
  };
}

/** What else I knew then. @param {Drill} drill */
function storyOf({ view, history }) {
  const peeks = (view.you?.peeked ?? []).map(({ seat, cards, move }) =>
    h(
      "div",
      {},
      h("p", "muted", t("{name}’s hand at move {n}", { name: seatName(view, seat), n: move })),
      fan(cards, "small"),
    ),
  );
  return (
    history.length > 0 &&
    h(
      "details",
      {},
      h("summary", {}, t("The moves so far")),
      ...peeks,
      h("ol", "history", ...history.map((move) => h("li", {}, describe(view, move)))),
    )
  );
}
