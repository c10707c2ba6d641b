/** @import { Standing } from "api" */
/** @import { LiveTournament } from "./live-tournament.js" */
import { API } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { number, plural, t } from "../base/language.js";
import { me } from "../base/session.js";
import { grid } from "../base/widgets.js";
import { change } from "../table/result.js";
import { entrantMenu } from "./naming.js";

/** Before the start, only who has entered. @param {LiveTournament} live */
export function standingsView(live) {
  const [title, content] = [h("h2"), h("div")];
  const href = API + live.withPass(`${live.path}/standings.csv`);
  const csv = h(
    "div",
    "row",
    h("a", { class: "button", href, download: true }, t("Download as CSV")),
  );

  /** @param {Standing[]} standings */
  function update(standings) {
    const started = live.tournament.round > 0;
    title.textContent = started ? t("Standings") : t("Entrants");
    csv.hidden = !started;
    fill(content, started ? table(standings) : names(standings));
  }

  return { element: h("section", "panel standings", title, content, csv), update };
}

/** @param {Standing[]} standings */
function names(standings) {
  if (!standings.length) return h("p", "muted", t("Nobody has entered yet."));
  return h(
    "ul",
    "row entrants",
    ...standings.map(({ player }) => h("li", {}, entrantMenu(player))),
  );
}

/** @param {Standing[]} standings */
function table(standings) {
  const headings = [t("Place"), t("Player"), t("Stakes"), t("Wins")];
  return grid(headings, h("tbody", {}, ...standings.map(row)), "places");
}

/** @param {Standing} standing */
function row({ rank, player, stakes, games, wins, withdrawn, prize }) {
  const medal = games && !withdrawn ? `medal place-${rank}` : "medal";
  return h(
    "tr",
    player.id === me?.id ? "mine" : "",
    h("td", {}, h("span", medal, number(rank))),
    h(
      "th",
      { scope: "row" },
      entrantMenu(player),
      withdrawn && h("small", {}, t("Withdrawn")),
      prize > 0 && h("small", "prize", plural("Prize: {n} chip", "Prize: {n} chips", { n: prize })),
    ),
    h("td", "figure", change(stakes)),
    h("td", "figure", `${number(wins)}/${number(games)}`),
  );
}
