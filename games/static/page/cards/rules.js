// A table's rules in words. It reads the options aloud and judges nothing.

/** @import { Game, Rules } from "../base/shapes.js" */
import { h } from "../base/dom.js";
import { capitalised, duration, listed, t, term } from "../base/language.js";
import { openDialog } from "../base/widgets.js";
import { fan, shapeName } from "./cards.js";

/** @param {Game} game */
export function showRules(game) {
  const { rules } = game;
  openDialog(
    t("rulesOf", { name: term("ruleset", game.ruleset) }),
    ...basics(rules.pair_runs),
    ...chapter(t("rules.play"), play(rules, game.seats.length)),
    ...chapter(t("rules.bombs"), bombs(rules)),
    ...chapter(t("rules.payments"), payments(game)),
    ...chapter(t("rules.clock"), clock(game)),
    ...chapter(t("rules.keyboard"), [t("rules.keys")]),
  );
}

export function showBasics() {
  openDialog(t("howToPlay"), ...basics(true), h("p", {}, t("rules.differ")));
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
    h("p", {}, t("rules.aim")),
    h("ul", "examples", ...examples),
    h("p", {}, t("rules.order")),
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
    players === 3 && term("rules.deal", rules.three_player_deal),
    term("rules.first_lead", rules.first_lead),
    t(rules.twos_in_runs ? "rules.twosInRuns" : "rules.noTwosInRuns"),
    rules.follow_suit && t("rules.followSuit"),
    !rules.finish_on_two && t("rules.noFinishOnTwo"),
    t(rules.pass_locks_out ? "rules.passLocksOut" : "rules.passOnce"),
    rules.jump_in && t("rules.jumpIn"),
    rules.peeks > 0 && t("rules.peeks", { n: rules.peeks }),
  ];
}

/** @param {Rules} rules */
function bombs(rules) {
  /** @param {string[]} shapes */
  const anyOf = (shapes) => listed(shapes.map(shapeName), "disjunction");
  return [
    ...Object.entries(rules.bombs).map(([bomb, targets]) =>
      t("rules.bomb", { bomb: shapeName(bomb), targets: anyOf(targets) }),
    ),
    rules.interrupts.length > 0 && t("rules.interrupts", { bombs: anyOf(rules.interrupts) }),
  ];
}

/** @param {Game} game */
function payments({ rules, stake, hold }) {
  const hands = listed(
    rules.instant_wins.map((name) => term("instant", name)),
    "disjunction",
  );
  const { frozen = 0, ...prices } = rules.penalties ?? {};
  const priced = Object.entries(prices)
    .filter(([, price]) => price)
    .map(([name, price]) => `${term("price", name)} ${price}`);
  return [
    stake ? t("rules.stake", { n: stake, hold }) : t("rules.noStake"),
    term("rules.scoring", rules.scoring),
    hands && t("rules.instantWins", { hands, n: rules.instant_win_price }),
    priced.length > 0 && t("rules.penalties", { prices: priced.join(", ") }),
    frozen > 0 && t("rules.frozen", { n: frozen }),
    rules.loss_cap !== null && t("rules.cap", { n: rules.loss_cap }),
  ];
}

/** @param {Game} game */
function clock({ clock: { turn_seconds, reserve_seconds, missed_turns } }) {
  return [
    t("rules.turn", { time: duration(turn_seconds) }),
    reserve_seconds > 0 && t("rules.reserve", { time: duration(reserve_seconds) }),
    t("rules.missed", { n: missed_turns }),
  ];
}
