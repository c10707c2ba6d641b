// What seats, moves and a table's terms are called.

/** @import { Game, Move, Player } from "api" */
import { h, icon } from "../base/dom.js";
import { duration, t, term } from "../base/language.js";
import { cardNames, shapeName } from "../cards/cards.js";
import { PLACES, RULE_SETS } from "../cards/terms.js";

/** @param {Player} player */
export function playerName(player) {
  return player.username ?? t("Former player");
}

/** @param {Game} game @param {number} number */
export function seatName(game, number) {
  const { player, invited, bot } = game.seats[number];
  if (bot) return t("Bot {n}", { n: game.seats.filter((s) => s.bot && s.seat <= number).length });
  const person = player ?? invited;
  return person ? playerName(person) : t("Free seat");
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
    term(RULE_SETS, game.ruleset),
    game.stake ? t("Stake {n}", { n: game.stake }) : t("No stake"),
    t("{time} a turn", { time: duration(game.clock.turn_seconds, "short") }),
  ].join(" · ");
}

/** @param {Game} game @param {Move} move */
export function describe(game, move) {
  const name = seatName(game, move.seat);
  const sentence = {
    play: t("{name} plays {shape}: {cards}.", {
      name,
      shape: shapeName(move.shape),
      cards: cardNames(move.cards),
    }),
    pass: t("{name} passes.", { name }),
    resign: t("{name} resigns.", { name }),
    peek: t("{name} peeks at {target}’s hand.", {
      name,
      target: seatName(game, move.target ?? move.seat),
    }),
  }[move.action];
  return [
    sentence,
    move.by === "timeout" && t("(Out of time.)"),
    move.by === "order" && t("(Standing order.)"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Game} game */
export function isMyTurn(game) {
  return game.status === "active" && game.turn === game.you?.seat;
}

/** @param {number} place */
export function youPlaced(place) {
  return t("You came {place}.", { place: term(PLACES, place).toLowerCase() });
}
