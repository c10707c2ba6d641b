// What seats, moves and a table's terms are called.

/** @import { Game, Move, Player } from "../base/shapes.js" */
import { h, icon } from "../base/dom.js";
import { duration, t, term } from "../base/language.js";
import { cardNames, shapeName } from "../cards/cards.js";

/** @param {Player} player */
export function playerName(player) {
  return player.username ?? t("deletedPlayer");
}

/** @param {Game} game @param {number} number */
export function seatName(game, number) {
  const { player, invited, bot } = game.seats[number];
  if (bot) return t("bot", { n: game.seats.filter((s) => s.bot && s.seat <= number).length });
  const person = player ?? invited;
  return person ? playerName(person) : t("freeSeat");
}

/** @param {Game} game @param {number} number */
export function avatar(game, number) {
  const { player, bot } = game.seats[number];
  const initial = [...(player?.username ?? "?")][0].toUpperCase();
  return h(
    "span",
    { class: `avatar ${bot || player ? `seat-${number}` : "vacant"}`, "aria-hidden": "true" },
    bot ? icon("bot") : initial,
  );
}

/** @param {Game} game */
export function termsOf(game) {
  return [
    term("ruleset", game.ruleset),
    game.stake ? t("stakeOf", { n: game.stake }) : t("noStake"),
    t("perTurn", { time: duration(game.clock.turn_seconds, "short") }),
  ].join(" · ");
}

/** @param {Game} game @param {Move} move */
export function describe(game, move) {
  const sentence = term("did", move.action, {
    name: seatName(game, move.seat),
    shape: shapeName(move.shape),
    cards: cardNames(move.cards),
    target: move.target === null ? "" : seatName(game, move.target),
  });
  return move.by === "timeout" || move.by === "order"
    ? `${sentence} ${term("by", move.by)}`
    : sentence;
}

/** @param {Game} game */
export function isMyTurn(game) {
  return game.status === "active" && game.turn === game.you?.seat;
}

/** @param {number} place */
export function youPlaced(place) {
  return t("youPlaced", { place: term("place", place).toLowerCase() });
}
