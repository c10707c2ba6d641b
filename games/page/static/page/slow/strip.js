// What a player needs who comes back to a slow game: what they missed, and the way on.

/** @import { Game, Move } from "api" */
/** @import { LiveGame } from "../table/live-game.js" */
import { fill, h } from "../base/dom.js";
import { moment, t } from "../base/language.js";
import { button, openDialog, tool } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { withSuits } from "../cards/cards.js";
import { describe, isSlow, seatName } from "../table/naming.js";
import { showHolidays } from "./holidays.js";
import { nextGameLink } from "./next-game.js";

/** One round of the table. The dialog has them all. */
const MOVES_IN_BRIEF = 3;

/** For a player at a slow table. @param {LiveGame} live */
export function slowStrip(live) {
  if (!live.game.you || !isSlow(live.game)) return false;
  const since = button("", () => showSince(live), "quiet since");

  function draw() {
    const moves = sinceMyTurn(live);
    const brief = moves.slice(-MOVES_IN_BRIEF).map((move) => inBrief(live.game, move));
    since.hidden = !moves.length;
    fill(
      since,
      h("small", {}, heading(live)),
      h("span", {}, moves.length > MOVES_IN_BRIEF && "… ", brief.join(" · ")),
    );
  }
  live.addEventListener("change", draw);
  draw();
  return h(
    "div",
    "slow-strip",
    since,
    nextGameLink(live, t("Next game")),
    live.game.holidays && tool("holiday", t("Holidays"), () => showHolidays(live)),
  );
}

/** A move that the clock or a standing order made for me is news to me too. @param {LiveGame} live */
function myLastTurn({ game, moves }) {
  return moves.findLast(
    (move) => move?.seat === game.you?.seat && move.by === "player" && move.action !== "peek",
  );
}

/** The answer to my own move can come before the stream has told of it. @param {LiveGame} live */
function sinceMyTurn(live) {
  const { game, moves } = live;
  return moves.length < game.move_count ? [] : moves.slice(myLastTurn(live)?.number);
}

/** @param {LiveGame} live */
function heading(live) {
  return myLastTurn(live) ? t("Since your last turn") : t("Since the deal");
}

/** @param {Game} game @param {Move} move */
function inBrief(game, move) {
  if (move.action !== "play") return describe(game, move).replace(/\.$/, "");
  return `${seatName(game, move.seat)}: ${withSuits(move.cards.join(" "))}`;
}

/** @param {LiveGame} live */
function showSince(live) {
  const lines = sinceMyTurn(live).map((move) =>
    h(
      "li",
      {},
      h("div", {}, describe(live.game, move), h("small", {}, moment(move.at))),
      move.cards.length > 0 && h("span", { "aria-hidden": "true" }, fan(move.cards, "small")),
    ),
  );
  openDialog(heading(live), h("ul", "lines", ...lines));
}
