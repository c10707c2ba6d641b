import { post, Problem, randomText } from "../base/api.js";
import { h } from "../base/dom.js";
import { checkbox, form, labelled, select } from "../base/forms.js";
import { t } from "../base/language.js";
import { go } from "../base/router.js";
import { ensureAccount } from "../base/session.js";
import { sheet } from "../base/widgets.js";
import { levelChoices, loadRuleSets, MOST_STAKE_WITH_BOTS } from "./choices.js";
import { termsForm } from "./terms-form.js";

/** @type {import("../base/router.js").Screen} */
export async function newTable({ params }) {
  const terms = termsForm(await loadRuleSets());
  const seats = [2, 3, 4].map((n) => seatChoice(n, n === 2 ? params.get("invite") : null));
  const others = () => seats.slice(0, terms.read().players - 1);
  const stake = h("input", {
    name: "stake",
    type: "number",
    min: 0,
    max: 1e6,
    value: 0,
    required: true,
  });
  const noBots = h(
    "p",
    "muted",
    t("Bots play for a stake of {n} at most.", { n: MOST_STAKE_WITH_BOTS }),
  );

  function showSeats() {
    noBots.hidden = Number(stake.value) <= MOST_STAKE_WITH_BOTS;
    for (const seat of seats) seat.use(others().includes(seat));
    for (const seat of seats) seat.offerBots(noBots.hidden);
  }
  for (const event of ["input", "change"]) stake.addEventListener(event, showSeats);
  terms.players.addEventListener("change", showSeats);
  showSeats();

  const fields = [
    terms.rules,
    h("div", "pair", terms.players, labelled(t("Stake, in chips"), stake)),
    noBots,
    ...seats.map((seat) => seat.element),
    terms.clock,
    checkbox(t("Private: only for those invited or given the link"), "private", true),
  ];

  /** @param {Record<string, string>} values */
  async function open(values) {
    const takers = others().map((seat) => seat.taker());
    await ensureAccount();
    const game = await post("/games", {
      ...terms.read(),
      bots: takers.flatMap(({ bot }) => bot ?? []),
      invite: takers.flatMap(({ invite }) => invite ?? []),
      private: "private" in values,
      stake: Number(values.stake),
      client_seed: randomText(),
    }).catch(blameStake);
    await go(`/play/${game.id}`, { game });
  }

  return sheet(t("New table"), form(fields, t("Open the table"), open, "primary large"));
}

/** The API names no field for a lack of chips. @param {unknown} error */
function blameStake(error) {
  if (error instanceof Problem && error.code === "insufficient_chips")
    error.errors = { stake: [error.message] };
  throw error;
}

/** Who takes one of the other seats. @param {number} n @param {string | null} invited */
function seatChoice(n, invited) {
  const kind = select(`bots ${n}`, [
    ["anyone", t("Anyone who comes")],
    ["invite", t("Invite by name")],
    ...levelChoices().map(
      ([level, name]) =>
        /** @type {[string, string]} */ ([level, t("Bot: {level}", { level: name })]),
    ),
  ]);
  const name = h("input", { name: `invite ${n}`, required: true, autocapitalize: "none" });
  if (invited) [kind.value, name.value] = ["invite", invited];
  const naming = labelled(t("Name for seat {n}", { n }), name);
  const element = h("div", "pair", labelled(t("Seat {n}", { n }), kind), naming);

  /** @param {boolean} used */
  function use(used) {
    element.hidden = !used;
    naming.hidden = name.disabled = !used || kind.value !== "invite";
  }
  kind.addEventListener("change", () => use(true));

  /** @param {boolean} offered */
  function offerBots(offered) {
    for (const option of [...kind.options].slice(2)) option.disabled = !offered;
  }

  /** @returns {{bot?: string, invite?: string}} */
  function taker() {
    if (kind.value === "anyone") return {};
    return kind.value === "invite" ? { invite: name.value } : { bot: kind.value };
  }
  return { element, use, offerBots, taker };
}
