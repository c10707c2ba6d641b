// A table's rules in words. It reads the options aloud and judges nothing.

/** @import { Game, Rules } from "api" */
import { h } from "../base/dom.js";
import { capitalised, duration, listed, plural, t, term, tIn } from "../base/language.js";
import { openDialog } from "../base/widgets.js";
import { fan, shapeName } from "./cards.js";
import { INSTANT_WINS, PRICES, RULE_SETS } from "./terms.js";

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
  ranked: t(
    "The last player pays the winner two stakes. With four players, the third pays the second one.",
  ),
  per_card: t(
    "The game stops when someone goes out. The others pay a stake for each card that they hold.",
  ),
  winner_takes_all: t("The game stops when someone goes out. The others pay one stake each."),
});

/** @param {Game} game */
export function showRules(game) {
  const { rules } = game;
  openDialog(
    t("Rules: {name}", { name: term(RULE_SETS, game.ruleset) }),
    ...basics(rules.pair_runs),
    ...chapter(tIn("heading", "Play"), play(rules, game.seats.length)),
    ...chapter(t("Bombs"), bombs(rules)),
    ...chapter(tIn("heading", "Payments"), payments(game)),
    ...chapter(t("Clock"), clock(game)),
    ...chapter(t("Keyboard"), [
      t(
        "Tab to your hand. Then ← and → move, Space selects, Enter plays, P passes, S sorts, H gives a hint and Esc clears.",
      ),
    ]),
  );
}

export function showBasics() {
  openDialog(
    t("How to play"),
    ...basics(true),
    h(
      "p",
      {},
      t(
        "Bombs, such as a quad, can chop a two. Tables differ on the details, so each has its own rules behind its Rules button.",
      ),
    ),
  );
}

/** @param {boolean} pairRuns */
function basics(pairRuns) {
  const examples = [
    ["single", "KD"],
    ["pair", "9S 9H"],
    ["triple", "5S 5C 5D"],
    ["quad", "JS JC JD JH"],
    ["sequence:4", "6H 7H 8H 9H"],
    ...(pairRuns ? [["pair_run:3", "3S 3C 4D 4H 5S 5C"]] : []),
  ].map(([shape, cards]) =>
    h("li", {}, fan(cards.split(" "), "small"), capitalised(shapeName(shape))),
  );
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
  ];
}

/** @param {string} title @param {(string | false)[]} sentences */
function chapter(title, sentences) {
  const items = sentences.flatMap((text) => (text ? [h("li", {}, capitalised(text))] : []));
  return items.length ? [h("h3", {}, title), h("ul", "sentences", ...items)] : [];
}

/** @param {Rules} rules @param {number} players */
function play(rules, players) {
  return [
    players === 3 && term(DEALS, rules.three_player_deal),
    term(FIRST_LEADS, rules.first_lead),
    rules.twos_in_runs ? t("A two may top a run.") : t("A run cannot hold a two."),
    rules.follow_suit &&
      t(
        "A pair is of one colour and a run of one suit, and a play is beaten only in the same suits. Twos are exempt.",
      ),
    !rules.finish_on_two && t("You may not go out with a two, or keep nothing but twos."),
    rules.pass_locks_out
      ? t("Once you pass, you are out until the trick ends.")
      : t("After passing, you may still beat a later play in the same trick."),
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
  /** @param {string[]} shapes */
  const anyOf = (shapes) => listed(shapes.map(shapeName), "disjunction");
  return [
    ...Object.entries(rules.bombs).map(([bomb, targets]) =>
      t("{bomb} beats {targets}.", { bomb: shapeName(bomb), targets: anyOf(targets) }),
    ),
    rules.interrupts.length > 0 &&
      t("{bombs} may be played out of turn, even after a pass.", {
        bombs: anyOf(rules.interrupts),
      }),
  ];
}

/** @param {Game} game */
function payments({ rules, stake, hold }) {
  const hands = listed(
    rules.instant_wins.map((name) => term(INSTANT_WINS, name)),
    "disjunction",
  );
  const { frozen = 0, ...prices } = rules.penalties ?? {};
  const priced = Object.entries(prices)
    .filter(([, price]) => price)
    .map(([name, price]) => `${term(PRICES, name)} ${price}`);
  return [
    stake
      ? plural(
          "A stake is {n} chip, and each seat sets {hold} aside.",
          "A stake is {n} chips, and each seat sets {hold} aside.",
          { n: stake, hold },
        )
      : t("No chips change hands. Stakes only keep the score."),
    term(SCORINGS, rules.scoring),
    hands &&
      plural(
        "A hand dealt with {hands} wins at once, and gets {n} stake from everyone.",
        "A hand dealt with {hands} wins at once, and gets {n} stakes from everyone.",
        { hands, n: rules.instant_win_price },
      ),
    priced.length > 0 &&
      t("Being chopped, or ending with these in hand, costs stakes: {prices}.", {
        prices: priced.join(", "),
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

/** @param {Game} game */
function clock({ clock: { turn_seconds, reserve_seconds, missed_turns } }) {
  return [
    t("A turn lasts {time}. After that you pass, or lead your lowest single.", {
      time: duration(turn_seconds),
    }),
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
