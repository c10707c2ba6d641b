// What the rules' options are called, in the form that sets them and wherever a table's are told.

/** @import { Game } from "api" */
import { capitalised, listed, number, plural, t, term, tIn } from "../base/language.js";
import { shapeName } from "./cards.js";
import { INSTANT_WINS, PRICES } from "./terms.js";

export const OPTIONS = () => ({
  scoring: t("Scoring"),
  first_lead: t("Who opens a rematch"),
  three_player_deal: t("Cards at a table of 3"),
  peeks: t("Peeks a game"),
  pair_runs: t("Runs of pairs count"),
  twos_in_runs: t("A two may top a run"),
  follow_suit: t("Follow suit and colour"),
  finish_on_two: t("A player may go out with a two"),
  pass_locks_out: t("A pass holds until the trick ends"),
  jump_in: t("Any play may be made out of turn"),
  bombs: t("Bombs"),
  interrupts: t("Bombs that may be played out of turn"),
  instant_wins: t("Instant wins"),
  instant_win_price: t("Stakes for an instant win"),
  place_prices: t("Stakes paid by the last and the third"),
  penalties: t("Pay for chops, leftovers and being frozen"),
  three_of_spades_win: t("Going out with the three of spades multiplies winnings by"),
  three_of_spades_left: t("Stakes for being left with the three of spades"),
  covers: t("One player covers for the table"),
  loss_cap: t("Most stakes lost in a game"),
});

/** The values that have names. @type {Record<string, () => Record<string, string>>} */
export const VALUES = {
  scoring: () => ({
    loser_pays: t("Loser pays all"),
    ranked: t("By place"),
    per_card: t("By the card"),
    winner_takes_all: t("Winner takes all"),
  }),
  first_lead: () => ({ winner: t("The winner"), lowest_card: t("The lowest card") }),
  instant_wins: INSTANT_WINS,
  covers: () => ({
    frozen: t("for passing needlessly, when all are frozen"),
    last_card: t("for feeding the winner a low single"),
  }),
};

/** @param {Record<string, string[]>} bombs */
export function bombSentences(bombs) {
  return Object.entries(bombs).map(([bomb, targets]) =>
    capitalised(t("{bomb} beats {targets}.", { bomb: shapeName(bomb), targets: anyOf(targets) })),
  );
}

/** @param {string[]} shapes */
export function anyOf(shapes) {
  return listed(shapes.map(shapeName), "disjunction");
}

/** A line for each option that differs from the rule set's, in the order of OPTIONS. @param {Pick<Game, "house_rules">} game */
export function houseRules({ house_rules }) {
  const none = tIn("option", "none");
  return Object.entries(OPTIONS()).flatMap(([name, label]) =>
    name in house_rules ? `${label}: ${valueOf(name, house_rules[name]) || none}` : [],
  );
}

/** @param {string} name @param {any} value @returns {string} */
function valueOf(name, value) {
  if (value === null) return name === "loss_cap" ? t("no cap") : t("no");
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (typeof value === "number") return number(value);
  if (name === "bombs") return bombSentences(value).join(" ");
  if (name === "interrupts") return anyOf(value);
  if (Array.isArray(value)) return value.map((entry) => valueOf(name, entry)).join(", ");
  return name === "penalties" ? priceList(value) : term(VALUES[name], value);
}

/** @param {Record<string, number>} prices */
export function priceList(prices) {
  return Object.entries(prices)
    .filter(([, price]) => price)
    .map(([name, price]) => `${term(PRICES, name)} ${price}`)
    .join(", ");
}

/** Null where no chips are at stake. @param {Game} game */
export function mostLost({ stake, max_loss }) {
  return stake
    ? plural("A player can lose up to {n} chip.", "A player can lose up to {n} chips.", {
        n: stake * max_loss,
      })
    : null;
}
