/** @import { Club, ClubStanding } from "api" */
/** @import { Days } from "./periods.js" */
import { API, get, query } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { field } from "../base/forms.js";
import { number, signed, t } from "../base/language.js";
import { explain } from "../base/messages.js";
import { nameView } from "../base/names.js";
import { me } from "../base/session.js";
import { button, grid, panel } from "../base/widgets.js";
import { change } from "../table/result.js";
import { entrantMenu, entrantName } from "../tournaments/naming.js";
import { boundsOf, thisMonth, thisWeek } from "./periods.js";

/** The chart has this many from the top, as many from the bottom, and the reader. */
const CHARTED = 5;
const FIRST_ROWS = 20;

/** @param {Club} club @param {Map<string, string>} kept */
export function clubStandings(club, kept) {
  const content = h("div", "stack");
  const picker = periodPicker(kept, refresh);
  let latest = 0;

  async function refresh() {
    const [asked, bounds] = [++latest, boundsOf(picker.days())];
    const path = `/clubs/${club.id}/standings`;
    const csv = { class: "button", href: `${API}${path}.csv${query(bounds)}`, download: true };
    let shown;
    try {
      /** @type {{results: ClubStanding[]}} */
      const { results } = await get(path + query({ ...bounds, limit: "1000" }));
      shown = results.length
        ? [chart(results), ...table(results), h("a", csv, t("Download as CSV"))]
        : [h("p", "muted", t("No games were played on these days."))];
    } catch (error) {
      shown = [h("p", { class: "error", role: "alert" }, explain(error))];
    }
    if (asked === latest) fill(content, ...shown);
  }

  return { element: panel(t("Standings"), picker.element, content), refresh };
}

/** @param {Map<string, string>} kept @param {() => unknown} onChange */
function periodPicker(kept, onChange) {
  /** @type {[string, string, (() => Days)?][]} */
  const periods = [
    ["week", t("This week"), thisWeek],
    ["month", t("This month"), thisMonth],
    ["dates", t("Any dates")],
  ];
  const chosen = () => periods.find(([name]) => name === kept.get("period")) ?? periods[1];
  const typed = () => ({ first: kept.get("first") ?? "", last: kept.get("last") ?? "" });
  /** @param {string} name @param {string} value */
  function choose(name, value) {
    kept.set(name, value);
    mark();
    return onChange();
  }
  /** @param {string} label @param {"first" | "last"} name */
  const dateField = (label, name) =>
    field(label, name, {
      type: "date",
      required: false,
      min: "2000-01-01",
      max: "2999-12-31",
      value: typed()[name],
      // Not while its year is half typed.
      onchange: ({ target }) => target.checkValidity() && choose(name, target.value),
    });
  const dates = h(
    "div",
    "pair",
    dateField(t("First day"), "first"),
    dateField(t("Last day"), "last"),
  );
  const tabs = periods.map(([name, label]) => button(label, () => choose("period", name)));
  function mark() {
    tabs.forEach((tab, n) => (tab.ariaPressed = String(periods[n] === chosen())));
    dates.hidden = !!chosen()[2];
  }
  mark();
  return {
    element: h("div", "stack", h("div", "club-periods", ...tabs), dates),
    days: () => chosen()[2]?.() ?? typed(),
  };
}

/** @param {ClubStanding} standing */
function isMe({ player }) {
  return !!player && player.id === me?.id;
}

/** Bars from a zero line. The table has the same figures for screen readers. @param {ClubStanding[]} standings */
function chart(standings) {
  const high = Math.max(0, standings[0].stakes);
  const low = Math.min(0, standings[standings.length - 1].stakes);
  if (high === low) return null;
  const share = (/** @type {number} */ stakes) => `${(100 * stakes) / (high - low)}%`;
  const bars = standings
    .filter((each, n) => n < CHARTED || n >= standings.length - CHARTED || isMe(each))
    .flatMap(({ player, name, stakes }) => [
      h("span", {}, nameView(player ? entrantName(player) : (name ?? ""))),
      h("i", {
        class: stakes < 0 ? "loss" : "gain",
        "--from": share(Math.min(stakes, 0) - low),
        "--size": share(Math.abs(stakes)),
      }),
      h("b", "figure", signed(stakes)),
    ]);
  const label = t("Chart of the stakes won and lost");
  return h(
    "div",
    { class: "club-chart", role: "img", "aria-label": label, "--zero": share(-low) },
    ...bars,
  );
}

/** @param {ClubStanding[]} standings */
function table(standings) {
  const body = h("tbody", {}, ...standings.filter((s, n) => n < FIRST_ROWS || isMe(s)).map(row));
  const more = button(
    t("Show more"),
    () => {
      fill(body, ...standings.map(row));
      more.remove();
    },
    "quiet",
  );
  const headings = [t("Place"), t("Player"), t("Stakes"), t("Wins")];
  return [
    grid(headings, body, "club-standings"),
    body.childElementCount < standings.length && more,
  ];
}

/** @param {ClubStanding} standing */
function row(standing) {
  const { rank, player, name, games, wins, stakes, chips } = standing;
  return h(
    "tr",
    isMe(standing) ? "mine" : "",
    h("td", {}, h("span", `medal place-${rank}`, number(rank))),
    h(
      "th",
      { scope: "row" },
      player ? entrantMenu(player) : nameView(name ?? ""),
      chips !== 0 && h("small", {}, t("Chips: {n}", { n: signed(chips) })),
    ),
    h("td", "figure", change(stakes)),
    h("td", "figure", `${number(wins)}/${number(games)}`),
  );
}
