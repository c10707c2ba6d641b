// Opening a tournament, perhaps in a club, or on the terms of an earlier table or tournament.

/** @import { Game, Tournament } from "api" */
/** @import { Start } from "./settings.js" */
import { get, post, query, randomText } from "../base/api.js";
import { h } from "../base/dom.js";
import { checkbox, form, labelled, select } from "../base/forms.js";
import { t } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { go } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { sheet } from "../base/widgets.js";
import { loadRuleSets } from "../lobby/choices.js";
import { opponents } from "../lobby/opponents.js";
import { termsOf } from "../table/naming.js";
import { scheduleFields } from "./schedule.js";
import { aboutFields, agreedFields } from "./settings.js";

const SOURCE = /^(games|tournaments)\/[0-9a-f-]{36}$/;

/** @type {import("../base/router.js").Screen} */
export async function newTournament({ params, signal }) {
  let from = params.get("from")?.match(SOURCE)?.[0] ?? "";
  const [clubId, invite_code] = [params.get("club"), params.get("invite_code")];
  const [ruleSets, earlier, source, club] = await Promise.all([
    loadRuleSets(),
    earlierChoices(),
    startAt(from, invite_code),
    clubId ? get(`/clubs/${encodeURIComponent(clubId)}`) : null,
  ]);
  /** @param {Start | null} start */
  const fieldsFrom = (start) => agreedFields(ruleSets, start ?? { terms: club?.terms }, !!club);
  let agreed = fieldsFrom(source);
  const schedule = scheduleFields({});

  /** Only the terms are replaced. @param {string} chosen */
  async function startFrom(chosen) {
    if (chosen === from) return;
    from = chosen;
    const fresh = fieldsFrom(await startAt(chosen, invite_code));
    if (signal.aborted || chosen !== from) return;
    agreed.element.replaceWith(fresh.element);
    agreed = fresh;
    history.replaceState(null, "", location.pathname + query({ from, club: clubId, invite_code }));
  }

  /** @param {Record<string, string>} values */
  async function open(values) {
    const { name, description } = values;
    const body = {
      name,
      description,
      club: clubId,
      ...schedule.read(values),
      ...agreed.read(values),
    };
    await ensureAccount();
    const { id } = await post("/tournaments", body);
    // The tournament stands even if its organiser cannot pay the fee.
    if ("play" in values)
      await post(`/tournaments/${id}/join`, { client_seed: randomText() }).catch(toastError);
    await go(`/tournaments/${id}`);
  }

  const fields = [
    ...aboutFields({}),
    schedule.element,
    sourceMenu(earlier, from, startFrom),
    agreed.element,
    checkbox(t("I play too"), "play", true),
  ];
  return sheet(
    t("New tournament"),
    club && h("p", "muted", t("For the members of {name}.", { name: club.name })),
    form(fields, t("Open the tournament"), open, "primary large"),
  );
}

/** @param {string} from @param {string | null} invite_code @returns {Promise<Start | null>} */
async function startAt(from, invite_code) {
  if (!from) return null;
  const source = await get(`/${from}${query({ invite_code })}`);
  return from.startsWith("games") ? { terms: termsAt(source) } : source;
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

/** @param {[string, string][]} earlier @param {string} from @param {(from: string) => Promise<void>} choose */
function sourceMenu(earlier, from, choose) {
  if (from && !earlier.some(([path]) => path === from))
    earlier.unshift([from, t("The one that you came from")]);
  const menu = select("from", [["", t("The usual terms")], ...earlier], from);
  menu.addEventListener("change", () => choose(menu.value).catch(toastError));
  return earlier.length > 0 && labelled(t("Start from the terms of"), menu);
}
