// Opening a tournament, perhaps on the terms of an earlier table or tournament.

/** @import { Game, Tournament } from "api" */
import { get, post, Problem, query, randomText } from "../base/api.js";
import { h } from "../base/dom.js";
import { checkbox, field, form, labelled, select } from "../base/forms.js";
import { capitalised, t } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { go } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { sheet } from "../base/widgets.js";
import { levelChoices, loadRuleSets } from "../lobby/choices.js";
import { opponents } from "../lobby/game-line.js";
import { termsForm } from "../lobby/terms-form.js";
import { termsOf } from "../table/naming.js";

const USUAL = {
  rounds: 3,
  games_per_round: 1,
  entry_fee: 0,
  prizes: [50, 30, 20],
  max_players: 256,
  bot: "medium",
  private: true,
};
const SOURCE = /^(games|tournaments)\/[0-9a-f-]{36}$/;

/** @type {import("../base/router.js").Screen} */
export async function newTournament({ params }) {
  const from = params.get("from")?.match(SOURCE)?.[0] ?? "";
  const [ruleSets, earlier, source] = await Promise.all([
    loadRuleSets(),
    earlierChoices(),
    from ? get(`/${from}${query({ invite_code: params.get("invite_code") })}`) : null,
  ]);
  /** @type {typeof USUAL} */
  const start = source?.terms ? source : USUAL;
  const terms = termsForm(ruleSets, source ? (source.terms ?? termsAt(source)) : {});
  /** @param {string} label @param {keyof typeof USUAL} name @param {number} min @param {number} max */
  const figure = (label, name, min, max) =>
    field(label, name, { type: "number", min, max, value: Number(start[name]) });
  const fields = [
    field(t("Tournament’s name"), "name"),
    terms.rules,
    h(
      "div",
      "pair",
      terms.players,
      labelled(t("Bots at short tables"), select("bot", levelChoices(), start.bot)),
      figure(t("Rounds"), "rounds", 1, 30),
      figure(t("Games a round"), "games_per_round", 1, 10),
    ),
    terms.clock,
    h(
      "div",
      "pair",
      figure(t("Entry fee, in chips"), "entry_fee", 0, 1e6),
      figure(t("Most entrants"), "max_players", 2, 256),
    ),
    field(t("Prizes by rank, in per cent"), "prizes", { value: start.prizes.join(", ") }),
    field(t("Start (leave empty to start it yourself)"), "starts_at", {
      type: "datetime-local",
      required: false,
    }),
    checkbox(t("Private: only for those given the link"), "private", start.private),
    checkbox(t("I play too"), "play", true),
  ];

  /** @param {Record<string, string>} values */
  async function open(values) {
    const body = { ...eventIn(values), terms: terms.read() };
    await ensureAccount();
    const { id } = await post("/tournaments", body).catch(placeTermErrors);
    // The tournament stands even if its organiser cannot pay the fee.
    if ("play" in values)
      await post(`/tournaments/${id}/join`, { client_seed: randomText() }).catch(toastError);
    await go(`/tournaments/${id}`);
  }

  return sheet(
    t("New tournament"),
    sourceMenu(earlier, from),
    form(fields, t("Open the tournament"), open, "primary large"),
  );
}

/** All but the tables' terms. @param {Record<string, string>} values */
function eventIn(values) {
  const prizes = values.prizes.split(/[\s,;/%]+/).filter(Boolean);
  if (!prizes.every((share) => /^\d+$/.test(share))) {
    throw new Problem(400, { errors: { prizes: [t("Give whole numbers, such as 50, 30, 20.")] } });
  }
  return {
    name: values.name,
    rounds: Number(values.rounds),
    games_per_round: Number(values.games_per_round),
    entry_fee: Number(values.entry_fee),
    max_players: Number(values.max_players),
    prizes: prizes.map(Number),
    bot: values.bot,
    private: "private" in values,
    starts_at: values.starts_at ? new Date(values.starts_at).toISOString() : null,
  };
}

/** An error in `terms` starts with the way to its own field, as "options: bombs: ". @param {unknown} error @returns {never} */
function placeTermErrors(error) {
  if (error instanceof Problem) {
    const { terms = [], ...others } = error.errors;
    const placed = terms.map((text) => {
      const [, name = "terms", why = text] = text.match(/^(?:(\w+): )+(.*)/) ?? [];
      return [name, [capitalised(why)]];
    });
    error.errors = { ...others, ...Object.fromEntries(placed) };
  }
  throw error;
}

/** @param {Game} game */
function termsAt({ ruleset, house_rules, seats, clock, holidays }) {
  return { ruleset, options: house_rules, players: seats.length, clock, holidays };
}

/** @returns {Promise<[string, string][]>} */
async function earlierChoices() {
  if (!me) return [];
  /** @type {[{results: Tournament[]}, {results: Game[]}]} */
  const [tournaments, games] = await Promise.all([
    get("/tournaments?mine=true&limit=10"),
    get("/games?mine=true&limit=30"),
  ]);
  const tables = games.results.filter((game) => !game.tournament && !game.previous).slice(0, 10);
  return /** @type {[string, string][]} */ ([
    ...tournaments.results.map(({ id, name }) => [`tournaments/${id}`, name]),
    ...tables.map((game) => [
      `games/${game.id}`,
      [termsOf(game), opponents(game)].filter(Boolean).join(" · "),
    ]),
  ]);
}

/** @param {[string, string][]} earlier @param {string} from */
function sourceMenu(earlier, from) {
  if (from && !earlier.some(([path]) => path === from))
    earlier.unshift([from, t("The one that you came from")]);
  const menu = select("from", [["", t("The usual terms")], ...earlier], from);
  menu.addEventListener("change", () =>
    go(`/tournaments/new${query({ from: menu.value })}`, { replace: true }),
  );
  return earlier.length > 0 && labelled(t("Start from the terms of"), menu);
}
