// The terms that a table and a tournament share: rules, number of players and clock.

/** @import { Clock, RuleSet } from "api" */
import { fill, h } from "../base/dom.js";
import { checkbox, field, labelled, select } from "../base/forms.js";
import { duration, t, tIn } from "../base/language.js";
import { ruleSetSelect } from "./choices.js";
import { houseRulesForm } from "./house-rules.js";

/** @typedef {{ruleset: string, options: object, players: number, clock: Clock, holidays?: boolean}} Terms */

const HOUR = 3600;
const DAY = 24 * HOUR;
const TURNS = [15, 30, 60, 120, 600, HOUR, 8 * HOUR, DAY, 3 * DAY, 14 * DAY];
const RESERVES = [0, 60, 300, HOUR, DAY, 7 * DAY, 30 * DAY];
const USUAL_CLOCK = { turn_seconds: 60, reserve_seconds: 0, missed_turns: 3 };

/** Each part is placed by the form that uses it. @param {RuleSet[]} ruleSets @param {Partial<Terms>} start */
export function termsForm(ruleSets, start = {}) {
  const rules = rulesFields(ruleSets, start);
  const clock = clockFields(start);
  const players = select(
    "players",
    [2, 3, 4].map((n) => [n, String(n)]),
    start.players ?? 4,
  );
  return {
    rules: rules.element,
    players: labelled(t("Players"), players),
    clock: clock.element,
    /** @returns {Terms} */
    read: () => ({ ...rules.read(), players: Number(players.value), ...clock.read() }),
  };
}

/** @param {RuleSet[]} ruleSets @param {Partial<Terms>} start */
function rulesFields(ruleSets, start) {
  const ruleset = ruleSetSelect(ruleSets, start.ruleset);
  const about = h("p", "muted");
  const houseRules = h("div");

  /** @param {object} [given] */
  function showRuleSet(given) {
    const chosen = ruleSets[ruleset.selectedIndex];
    const fields = houseRulesForm(chosen, ruleSets, given);
    about.textContent = chosen.description;
    fill(houseRules, fields.element);
    return fields;
  }

  let options = showRuleSet(start.options);
  ruleset.addEventListener("change", () => (options = showRuleSet()));
  return {
    element: h(
      "div",
      "stack",
      labelled(t("Rule set"), ruleset),
      about,
      h("details", {}, h("summary", {}, t("House rules")), houseRules),
    ),
    read: () => ({ ruleset: ruleset.value, options: options.changes() }),
  };
}

/** @param {Partial<Terms>} start */
function clockFields({ clock = USUAL_CLOCK, holidays = true }) {
  const turn = timeSelect("turn_seconds", TURNS, clock.turn_seconds);
  const reserve = timeSelect("reserve_seconds", RESERVES, clock.reserve_seconds);
  const missed = field(t("Timeouts in a row that lose the game"), "missed_turns", {
    type: "number",
    min: 1,
    max: 10,
    value: clock.missed_turns,
  });
  const pausing = checkbox(
    t("A player’s clock stands still on their holiday"),
    "holidays",
    holidays,
  );
  const offerHolidays = () => (pausing.hidden = Number(turn.value) < HOUR);
  turn.addEventListener("change", offerHolidays);
  offerHolidays();
  return {
    element: h(
      "div",
      "stack",
      h("div", "pair", labelled(t("Time for a turn"), turn), labelled(t("Reserve time"), reserve)),
      missed,
      pausing,
    ),
    read: () => ({
      clock: {
        turn_seconds: Number(turn.value),
        reserve_seconds: Number(reserve.value),
        missed_turns: Number(missed.querySelector("input")?.value),
      },
      // Slow tables have them unless told otherwise, and fast ones cannot.
      ...(!pausing.hidden && !pausing.querySelector(":checked") && { holidays: false }),
    }),
  };
}

/** @param {string} name @param {number[]} usual @param {number} chosen In seconds. */
function timeSelect(name, usual, chosen) {
  const times = [...new Set([...usual, chosen])].sort((a, b) => a - b);
  return select(
    name,
    times.map((time) => [time, time ? duration(time) : tIn("reserve", "None")]),
    chosen,
  );
}
