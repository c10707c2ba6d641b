// What a tournament's state and terms are called.

/** @import { Game, Player, Tournament } from "api" */
import { duration, moment, plural, t, term } from "../base/language.js";
import { nameView } from "../base/names.js";
import { me } from "../base/session.js";
import { RULE_SETS } from "../cards/terms.js";
import { playerMenu } from "../moderation/menu.js";
import { playerName } from "../table/naming.js";

/** @param {Player} player */
export function entrantName(player) {
  return me?.guest && player.id === me.id ? t("You") : playerName(player);
}

/** The name, from which another player can be blocked or reported. @param {Player} player */
export function entrantMenu(player) {
  return playerMenu(player) || nameView(entrantName(player));
}

/** @param {Tournament} tournament */
export function stageOf({ status, round, rounds }) {
  if (status === "active") return t("Round {round} of {rounds}", { round, rounds });
  if (status === "open") return t("Open for entries");
  return status === "finished" ? t("Finished") : t("Cancelled");
}

/** @param {Tournament} tournament */
export function summaryOf({ terms, rounds, entrants, entry_fee }) {
  const name = term(RULE_SETS, terms.ruleset);
  return [
    Object.keys(terms.options).length ? t("{name} with house rules", { name }) : name,
    t("{time} a turn", { time: duration(terms.clock.turn_seconds, "short") }),
    plural("{n} round", "{n} rounds", { n: rounds }),
    plural("{n} entrant", "{n} entrants", { n: entrants }),
    entry_fee ? t("Entry fee {n}", { n: entry_fee }) : t("Free entry"),
  ].join(" · ");
}

/** @param {Tournament} tournament */
export function startOf({ status, starts_at }) {
  return status === "open" && starts_at && t("Starts {at}", { at: startTime(starts_at) });
}

/** By this device's clock, which is named if my account keeps another. @param {string} at */
export function startTime(at) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isPlain = !me || ["UTC", here].includes(me.time_zone);
  return isPlain ? moment(at) : `${moment(at)} (${here.replaceAll("_", " ")})`;
}

/** As much of a game as it takes to tell its tables' rules. @param {Tournament} tournament */
export function tableOf({ terms, rules }) {
  const { ruleset, clock, holidays, options } = terms;
  const seats = Array(terms.players);
  return /** @type {Game} */ ({
    ruleset,
    rules,
    house_rules: options,
    clock,
    holidays,
    seats,
    stake: 0,
  });
}
