// A table's or a rule set's rules in words. It reads the options aloud and judges nothing.

/** @import { Game, Rules } from "api" */
import { h } from "../base/dom.js";
import { capitalised, duration, listed, plural, t, term, tIn } from "../base/language.js";
import { openDialog } from "../base/widgets.js";
import { fan, shapeName } from "./cards.js";
import { anyOf, bombSentences, houseRules, mostLost, priceList } from "./options.js";
import { INSTANT_WINS, RULE_SETS } from "./terms.js";

const DEALS = () => ({
  13: t("Each player gets 13 cards."),
  17: t("Each player gets 17 cards, and the opener takes the one left over."),
});
const FIRST_LEADS = () => ({
  winner: t(
    "Whoever is dealt the lowest card opens, and must play their lowest. In a rematch the winner opens, with anything.",
  ),
  lowest_card: t(
    "In every game, whoever is dealt the lowest card opens, and must play their lowest.",
  ),
});
const SCORINGS = () => ({
  loser_pays: t("The last player pays one stake to each of the others."),
  per_card: t(
    "The game stops when someone goes out. The others pay a stake for each card that they hold.",
  ),
  winner_takes_all: t("The game stops when someone goes out. The others pay one stake each."),
});

/** @param {Game} game */
export function showRules(game) {
  openDialog(
    t("Rules: {name}", { name: term(RULE_SETS, game.ruleset) }),
    game.stake > 0 && h("p", "notice", mostLost(game)),
    ...chapter(t("House rules"), houseRules(game)),
    houseRules(game).length > 0 && h("h3", {}, t("How to play")),
    ...ruleBook(game.rules, game),
    ...chapter(t("Clock"), clock(game)),
    ...chapter(t("Keyboard"), [
      t(
        "← and → move through your hand, Space or Enter selects, G plays, P passes, S sorts, H gives a hint and Esc clears.",
      ),
    ]),
  );
}

/** @param {Rules} rules @param {Game} [game] Without one, for a table of any size. */
export function ruleBook(rules, game) {
  const players = game?.seats.length;
  return [
    ...basics(rules),
    ...chapter(tIn("heading", "Play"), [...deal(rules, players), ...play(rules)]),
    ...chapter(t("Bombs"), bombs(rules)),
    ...chapter(tIn("heading", "Payments"), [worthOfAStake(game), ...payments(rules)]),
    ...chapter(t("Customs"), customs(rules, players ?? 4)),
  ];
}

/** @param {Rules} rules */
function basics({ pair_runs, follow_suit }) {
  const examples = [
    ["single", "KD"],
    ["pair", follow_suit ? "9D 9H" : "9S 9H"],
    ["triple", "5S 5C 5D"],
    ["quad", "JS JC JD JH"],
    ["sequence:4", follow_suit ? "6H 7H 8H 9H" : "6S 7H 8C 9D"],
    ...(pair_runs ? [["pair_run:3", "3S 3C 4D 4H 5S 5C"]] : []),
  ].map(([shape, cards]) => example(cards, capitalised(shapeName(shape))));
  return [
    h(
      "p",
      {},
      t(
        "Be the first to play all your cards. The leader plays any combination. Each player in turn beats it with a higher one of the same shape, or passes. When nobody beats a play, its owner leads again.",
      ),
    ),
    h("ul", "examples", ...examples),
    h(
      "p",
      {},
      t(
        "From low to high, ranks run 3 4 5 6 7 8 9 10 J Q K A 2, and suits run spades, clubs, diamonds, hearts. The highest card of a play decides.",
      ),
    ),
    h(
      "ul",
      "examples",
      example("3S 4D 5C 6H 7S 8D 9C 10H JS QD KC AH 2S", t("The ranks, from low to high")),
      example("7S 7C 7D 7H", t("The suits, from low to high")),
    ),
  ];
}

/** @param {string} cards @param {string} caption */
function example(cards, caption) {
  return h("li", {}, fan(cards.split(" "), "small"), caption);
}

/** @param {string} title @param {(string | false)[]} sentences */
function chapter(title, sentences) {
  const items = sentences.flatMap((text) => (text ? [h("li", {}, capitalised(text))] : []));
  return items.length ? [h("h3", {}, title), h("ul", "sentences", ...items)] : [];
}

/** @param {Rules} rules @param {number | undefined} players */
function deal({ three_player_deal }, players) {
  if (players) return [players === 3 && term(DEALS, three_player_deal)];
  return [
    t("Two to four play, with 13 cards each."),
    three_player_deal === 17 &&
      t("Three players get 17 each instead, and the opener takes the card left over."),
  ];
}

/** @param {Rules} rules */
function play(rules) {
  return [
    term(FIRST_LEADS, rules.first_lead),
    t("A run is three or more ranks in a row."),
    rules.twos_in_runs ? t("A two may top a run.") : t("A run cannot hold a two."),
    rules.follow_suit &&
      t(
        "A pair is of one colour and a run of one suit, and a play is beaten only in the same suits. Twos are exempt.",
      ),
    !rules.finish_on_two && t("You may not go out with a two, or keep nothing but twos."),
    rules.pass_locks_out
      ? t("Once you pass, you are out until the trick ends.")
      : t("After passing, you may still beat a later play in the same trick."),
    ["loser_pays", "ranked"].includes(rules.scoring) &&
      t(
        "Play goes on until one player is left. If nobody beats the play that someone went out with, the next player leads.",
      ),
    rules.jump_in && t("If you have not passed, you may beat a play out of turn."),
    rules.peeks > 0 &&
      plural(
        "You may peek at another hand once a game.",
        "You may peek at another hand {n} times a game.",
        { n: rules.peeks },
      ),
  ];
}

/** @param {Rules} rules */
function bombs(rules) {
  return [
    ...bombSentences(rules.bombs),
    rules.interrupts.length > 0 &&
      t("{bombs} may be played out of turn, even after a pass.", {
        bombs: anyOf(rules.interrupts),
      }),
  ];
}

/** @param {Game | undefined} game */
function worthOfAStake(game) {
  if (!game) return t("Payments are in stakes. Each table says how many chips a stake is, if any.");
  return game.stake
    ? plural(
        "A stake is {n} chip, and each seat sets {hold} aside.",
        "A stake is {n} chips, and each seat sets {hold} aside.",
        { n: game.stake, hold: game.hold },
      )
    : t("No chips change hands: the stakes below only keep the score.");
}

/** @param {Rules} rules */
function payments(rules) {
  const hands = listed(
    rules.instant_wins.map((name) => term(INSTANT_WINS, name)),
    "disjunction",
  );
  const { frozen = 0, ...prices } = rules.penalties ?? {};
  const priced = priceList(prices);
  const [last, third] = rules.place_prices ?? [2, 1];
  return [
    rules.scoring === "ranked"
      ? t(
          "In stakes, the last player pays the winner {last}. With four players, the third pays the second {third}.",
          { last, third },
        )
      : term(SCORINGS, rules.scoring),
    hands &&
      plural(
        "A hand dealt with {hands} wins at once, and gets {n} stake from everyone.",
        "A hand dealt with {hands} wins at once, and gets {n} stakes from everyone.",
        { hands, n: rules.instant_win_price },
      ),
    rules.instant_wins.some((name) => name.includes("three")) &&
      t("An instant win with threes counts only in a game that the lowest card opens."),
    priced.length > 0 &&
      t("Being chopped, or ending with these in hand, costs stakes: {prices}.", {
        prices: priced,
      }),
    frozen > 0 &&
      plural(
        "Whoever has played no card when the winner goes out is frozen, and pays {n} stake.",
        "Whoever has played no card when the winner goes out is frozen, and pays {n} stakes.",
        { n: frozen },
      ),
    rules.loss_cap !== null &&
      plural(
        "Nobody pays more than {n} stake in a game.",
        "Nobody pays more than {n} stakes in a game.",
        { n: rules.loss_cap },
      ),
  ];
}

/** @param {Rules} rules @param {number} players */
function customs(rules, players) {
  const { three_of_spades_win: times = 1, three_of_spades_left: left = 0 } = rules;
  return [
    times > 1 &&
      t("Going out with the three of spades alone wins {n} times as much.", { n: times }),
    left > 0 &&
      plural(
        "Whoever is left with the three of spades pays {n} stake.",
        "Whoever is left with the three of spades pays {n} stakes.",
        { n: left },
      ),
    ...covering(rules, players),
  ];
}

/** When one player pays for the table. @param {Rules} rules @param {number} players */
function covering(rules, players) {
  const covers = players > 2 ? (rules.covers ?? []) : [];
  return [
    covers.includes("frozen") &&
      !!rules.penalties?.frozen &&
      t(
        "If all but the winner are frozen, the first who passed when they could have played covers: they pay for everyone.",
      ),
    covers.includes("last_card") &&
      ["per_card", "winner_takes_all"].includes(rules.scoring) &&
      t(
        "If the next player goes out by beating your single, and you could have played a higher one, you cover: you pay for everyone.",
      ),
  ];
}

/** @param {Game} game */
function clock({ clock: { turn_seconds, reserve_seconds, missed_turns } }) {
  const time = duration(turn_seconds);
  return [
    missed_turns > 1
      ? t("A turn lasts {time}. After that you pass, or lead your lowest single.", { time })
      : t("A turn lasts {time}.", { time }),
    reserve_seconds > 0 &&
      t("Each player also has {time} in reserve for the whole game.", {
        time: duration(reserve_seconds),
      }),
    plural(
      "Running out of time resigns the game.",
      "Running out of time {n} times in a row resigns the game.",
      { n: missed_turns },
    ),
  ];
}
