// A club's own page.

/** @import { Club, Tournament } from "api" */
import { get, isNotFound, Problem, query } from "../base/api.js";
import { h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { button, panel } from "../base/widgets.js";
import { tournamentLine } from "../tournaments/lists.js";
import { invitedView, showInvitation } from "./invitation.js";
import { banner, manages, sizeOf } from "./naming.js";
import { clubStandings } from "./standings.js";
import { clubTables, openClubTable } from "./tables.js";

/** @type {import("../base/router.js").Screen} */
export async function oneClub({ id, params, signal, kept }) {
  const code = params.get("invite_code") ?? "";
  /** @type {Club} */
  const club = await get(`/clubs/${id}${query({ invite_code: code })}`).catch(noSuchClub);
  if (!club.you) return invitedView(club, code);
  const standings = clubStandings(club, kept);
  const [tables, events] = await Promise.all([
    clubTables(club, signal, standings.refresh),
    eventsPanel(club),
    standings.refresh(),
  ]);
  // The code may have been replaced since the page was drawn.
  const invite = async () => showInvitation(await get(`/clubs/${id}`));
  return h(
    "div",
    { class: "club stack", "data-title": club.name },
    banner(
      club,
      button(t("Open a table"), () => openClubTable(club), "primary large"),
      h(
        "div",
        "club-actions",
        manages(club) && button([icon("friends"), t("Invite")], invite),
        link(`/clubs/${id}/members`, "person", sizeOf(club)),
        link(`/sheets?club=${id}`, "sheet", t("Score sheets")),
        manages(club) && link(`/clubs/${id}/settings`, "settings", t("Settings")),
      ),
    ),
    tables,
    events,
    standings.element,
  );
}

/** @param {unknown} error @returns {never} */
function noSuchClub(error) {
  if (!isNotFound(error)) throw error;
  const detail = t(
    "There is no such club, or you are not in it. If you followed an invite link, it may have been replaced: ask for a new one.",
  );
  throw new Problem(404, { detail });
}

/** @param {string} href @param {string} symbol @param {string} label */
function link(href, symbol, label) {
  return h("a", { class: "button", href }, icon(symbol), label);
}

/** Those under way, and then the next to start. @param {Club} club */
async function eventsPanel({ id }) {
  /** @type {{results: Tournament[]}[]} */
  const [active, open] = await Promise.all(
    ["active", "open"].map((status) => get(`/tournaments?club=${id}&status=${status}`)),
  );
  // One that its organiser starts by hand comes after those that have a time.
  const startOf = (/** @type {Tournament} */ { starts_at }) => starts_at ?? "9999";
  const coming = open.results.sort((a, b) => startOf(a).localeCompare(startOf(b)));
  const events = [...active.results, ...coming];
  return panel(
    t("Next event"),
    events.length
      ? h("ul", "games", ...events.map(tournamentLine))
      : h("p", "muted", t("No event is planned.")),
    link(`/tournaments/new?club=${id}`, "bracket", t("Plan an event")),
  );
}
