// Finding tournaments: a screen of all of them, and the lobby's share.

/** @import { Tournament } from "api" */
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { me } from "../base/session.js";
import { paged, panel } from "../base/widgets.js";
import { stageOf, startOf, summaryOf } from "./naming.js";

/** @type {import("../base/router.js").Screen} */
export async function tournaments() {
  const others = me ? "&mine=false" : "";
  const lists = await Promise.all([
    me && list(t("My tournaments"), "mine=true"),
    list(t("Open for entries"), `status=open${others}`),
    list(t("Being played"), `status=active${others}`),
    list(t("Finished"), `status=finished${others}`),
  ]);
  return h(
    "div",
    { class: "tournament stack", "data-title": t("Tournaments") },
    h(
      "div",
      "panel",
      h("h1", {}, t("Tournaments")),
      h(
        "p",
        {},
        t(
          "An evening’s event, or a league with a day for each turn. The service seats each round, keeps the score and pays the prizes.",
        ),
      ),
      h("div", "row", newLink("primary")),
    ),
    ...lists,
  );
}

/** Mine that have not ended, and a few that are open to all. */
export async function tournamentsPanel() {
  const asked = me
    ? ["status=active&mine=true", "status=open&mine=true", "status=open&mine=false"]
    : ["status=open"];
  const pages = await Promise.all(asked.map((which) => get(`/tournaments?limit=3&${which}`)));
  const found = pages.flatMap(({ results }) => results);
  return panel(
    t("Tournaments"),
    found.length > 0 && h("ul", "games", ...found.map(tournamentLine)),
    h(
      "div",
      "row",
      h("a", { class: "button", href: "/tournaments" }, t("All tournaments")),
      newLink(),
    ),
  );
}

function newLink(look = "") {
  return h("a", { class: `button ${look}`, href: "/tournaments/new" }, t("New tournament"));
}

/** @param {string} title @param {string} which A query. */
async function list(title, which) {
  const lines = h("ul", "games");
  const more = await paged(`/tournaments?limit=10&${which}`, (/** @type {Tournament[]} */ found) =>
    lines.append(...found.map(tournamentLine)),
  );
  return lines.childElementCount > 0 && panel(title, lines, more);
}

/** @param {Tournament} tournament */
export function tournamentLine(tournament) {
  const start = startOf(tournament);
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/tournaments/${tournament.id}` },
      h(
        "div",
        {},
        h("b", {}, tournament.name),
        h("small", {}, summaryOf(tournament)),
        start && h("small", {}, start),
        tournament.you?.state === "offered"
          ? h("span", "badge out", t("Invited"))
          : h("span", "badge", stageOf(tournament)),
      ),
    ),
  );
}
