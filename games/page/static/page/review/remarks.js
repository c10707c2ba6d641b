// What the review says of the move on show.

/** @import { Drill, Game, Move, ReviewedMove } from "api" */
import { get, query } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { button, openDialog } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { drillView } from "../learn/drill.js";
import { latestPlays } from "../table/trick.js";
import { betterMove, costOf, isMistake, reasonFor, verdictBadge } from "./verdicts.js";

/** Whether I chose it, and not my clock. @param {Game} game @param {Move} move */
export function isMyChoice(game, { seat, by }) {
  return seat === game.you?.seat && by !== "timeout";
}

/** For the felt: the verdict, and what a mistake had to beat. @param {Move[]} moves @param {ReviewedMove} judged */
export function verdictOn(moves, judged) {
  if (!isMistake(judged)) return [verdictBadge(judged)];
  const { trick } = moves[judged.number - 1];
  const table = latestPlays(moves.slice(0, judged.number - 1)).at(-1);
  return [
    verdictBadge(judged),
    table?.trick === trick
      ? h("div", "review-better to-beat", t("To beat:"), fan(table.cards, "small"))
      : h("span", {}, t("A lead, with nothing to beat.")),
  ];
}

/** @param {Game} game @param {Move[]} moves @param {ReviewedMove} mistake */
export function adviceOn(game, moves, mistake) {
  const isMine = isMyChoice(game, moves[mistake.number - 1]);
  return [
    h("p", {}, reasonFor(mistake), " ", costOf(mistake.loss)),
    betterMove(mistake.best, { folded: isMine }),
    isMine && button(t("Play it again"), () => tryAgain(game, mistake.number), "primary"),
  ];
}

/** @param {Game} game @param {number} number */
async function tryAgain(game, number) {
  /** @type {{results: Drill[]}} */
  const { results } = await get(`/me/drills${query({ game: game.id })}`);
  const drill = results.find(({ move }) => move === number);
  const onward = (/** @type {string} */ look) =>
    button(t("Back to the review"), () => dialog.close(), look);
  const dialog = openDialog(
    t("Find a better move"),
    drill
      ? drillView(drill, { practice: true, onward })
      : h("p", {}, t("This position is still being prepared. Try again in a minute.")),
  );
}
