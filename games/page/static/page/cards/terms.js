// The words for those of the API's values that several screens show. `term` looks one up.

import { t, tIn } from "../base/language.js";

export const RULE_SETS = () => ({
  classic: t("Classic"),
  street: t("Street"),
  thirteen: t("Thirteen"),
  southern: t("Southern"),
  southern_count: t("Southern, by the card"),
  southern_full: t("Southern, every custom"),
  northern: t("Northern"),
});

export const LEVELS = () => ({
  easy: t("Easy"),
  medium: t("Medium"),
  expert: t("Expert"),
  master: t("Master"),
});

export const PLACES = () => ({
  1: t("1st"),
  2: t("2nd"),
  3: t("3rd"),
  4: t("4th"),
});

export const STATES = () => ({
  resigned: t("Resigned"),
  frozen: t("Frozen"),
});

/** Strongest first, which is how a table's list is read. */
export const INSTANT_WINS = () => ({
  four_threes: t("four threes"),
  three_pairs_from_three: t("pairs of 3, 4 and 5 with the three of spades"),
  dragon: t("a dragon (3 to ace)"),
  one_colour: t("thirteen cards of one colour"),
  five_pair_run: t("a run of 5 pairs"),
  four_twos: t("four twos"),
  six_pairs: t("six pairs"),
});

export const REASONS = () => ({
  loser: t("last place"),
  place: t("by place"),
  cards: t("cards left in hand"),
  chop: t("chopped"),
  leftover: t("twos or bombs left in hand"),
  frozen: t("frozen: played no card"),
  three_of_spades: t("three of spades left in hand"),
  instant_win: t("instant win"),
  welcome: t("welcome gift"),
  refill: t("daily refill"),
  entry_fee: t("tournament entry fee"),
  prize: t("tournament prize"),
});

export const PRICES = () => ({
  black_two: tIn("price", "black two"),
  red_two: tIn("price", "red two"),
  three_pairs: tIn("price", "three pairs"),
  quad: tIn("price", "quad"),
  four_pairs: tIn("price", "four pairs"),
  frozen: tIn("price", "frozen"),
});
