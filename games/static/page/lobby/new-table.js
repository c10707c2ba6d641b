import { post, randomText } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { checkbox, field, form, labelled, select } from "../base/forms.js";
import { duration, t, tIn } from "../base/language.js";
import { go } from "../base/router.js";
import { ensureAccount } from "../base/session.js";
import { sheet } from "../base/widgets.js";
import { levelChoices, loadRuleSets, ruleSetSelect } from "./choices.js";
import { houseRuleFields, readHouseRules } from "./house-rules.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
const TURNS = [15, 30, 60, 120, 600, HOUR, 8 * HOUR, DAY, 3 * DAY, 14 * DAY];
const RESERVES = [0, 60, 300, HOUR, DAY, 7 * DAY, 30 * DAY];

/** @type {import("../base/router.js").Screen} */
export async function newTable() {
  const ruleSets = await loadRuleSets();
  const ruleset = ruleSetSelect(ruleSets);
  const about = h("p", "muted");
  const houseRules = h("div", "stack");
  const players = select(
    "players",
    [2, 3, 4].map((n) => [n, String(n)]),
    4,
  );
  const seats = [2, 3, 4].map(seatChoice);
  const chosen = () => ruleSets[ruleset.selectedIndex];
  const others = () => seats.slice(0, Number(players.value) - 1);

  function showRuleSet() {
    about.textContent = chosen().description;
    fill(houseRules, ...houseRuleFields(chosen().rules, ruleSets));
  }
  function showSeats() {
    for (const seat of seats) seat.use(others().includes(seat));
  }
  ruleset.addEventListener("change", showRuleSet);
  players.addEventListener("change", showSeats);
  showRuleSet();
  showSeats();

  /** @param {number[]} times @returns {[number, string][]} */
  const timed = (times) =>
    times.map((time) => [time, time ? duration(time) : tIn("reserve", "None")]);
  const fields = [
    labelled(t("Rule set"), ruleset),
    about,
    h("details", {}, h("summary", {}, t("House rules")), houseRules),
    h(
      "div",
      "pair",
      labelled(t("Players"), players),
      field(t("Stake, in chips"), "stake", { type: "number", min: 0, value: 0 }),
    ),
    ...seats.map((seat) => seat.element),
    h(
      "div",
      "pair",
      labelled(t("Time for a turn"), select("turn_seconds", timed(TURNS), 60)),
      labelled(t("Reserve time"), select("reserve_seconds", timed(RESERVES))),
    ),
    field(t("Timeouts in a row that lose the game"), "missed_turns", {
      type: "number",
      min: 1,
      max: 10,
      value: 3,
    }),
    checkbox(t("Private: only for those invited or given the link"), "private", true),
  ];

  /** @param {Record<string, string>} values */
  async function open(values) {
    const takers = others().map((seat) => seat.taker());
    await ensureAccount();
    const game = await post("/games", {
      ruleset: values.ruleset,
      options: readHouseRules(values, chosen().rules, ruleSets),
      players: Number(values.players),
      bots: takers.flatMap(({ bot }) => bot ?? []),
      invite: takers.flatMap(({ invite }) => invite ?? []),
      private: "private" in values,
      stake: Number(values.stake),
      clock: {
        turn_seconds: Number(values.turn_seconds),
        reserve_seconds: Number(values.reserve_seconds),
        missed_turns: Number(values.missed_turns),
      },
      client_seed: randomText(),
    });
    await go(`/play/${game.id}`);
  }

  return sheet(t("New table"), form(fields, t("Open the table"), open, "primary large"));
}

/** Who takes one of the other seats. @param {number} n */
function seatChoice(n) {
  const kind = select("", [
    ["anyone", t("Anyone who comes")],
    ["invite", t("Invite by name")],
    ...levelChoices().map(
      ([level, name]) =>
        /** @type {[string, string]} */ ([level, t("Bot: {level}", { level: name })]),
    ),
  ]);
  const name = h("input", { required: true, autocapitalize: "none" });
  const naming = labelled(t("Name for seat {n}", { n }), name);
  const element = h("div", "pair", labelled(t("Seat {n}", { n }), kind), naming);

  /** @param {boolean} used */
  function use(used) {
    element.hidden = !used;
    naming.hidden = name.disabled = !used || kind.value !== "invite";
  }
  kind.addEventListener("change", () => use(true));

  /** @returns {{bot?: string, invite?: string}} */
  function taker() {
    if (kind.value === "anyone") return {};
    return kind.value === "invite" ? { invite: name.value } : { bot: kind.value };
  }
  return { element, use, taker };
}
