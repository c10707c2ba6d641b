// How the scores moved, round by round.

/** @import { ScoreHistory, Standing } from "api" */
/** @import { LiveTournament } from "./live-tournament.js" */
import { fill, h, svg } from "../base/dom.js";
import { signed, t } from "../base/language.js";
import { nameView } from "../base/names.js";
import { me } from "../base/session.js";
import { panel } from "../base/widgets.js";
import { entrantName } from "./naming.js";

/** The leaders, and the reader, have a colour and a name. More could not be told apart. */
const LEADERS = 7;

/** @typedef {{name: string, scores: number[], look: string}} Line */

/** @param {LiveTournament} live */
export function chartView(live) {
  const [figure, legend] = [h("figure", "chart"), h("ul", "row legend")];
  const element = panel(t("How the scores moved"), figure, legend);

  /** @param {Standing[]} standings */
  async function update(standings) {
    element.hidden = !standings.some(({ games }) => games);
    if (element.hidden) return;
    const lines = linesOf(standings, await live.list("/history"));
    const named = lines.filter(({ look }) => look !== "other");
    fill(figure, ...plot(lines, named));
    fill(legend, ...named.map(({ name, look }) => h("li", look, nameView(name))));
  }

  return { element, update };
}

/** Best first. @param {Standing[]} standings @param {ScoreHistory[]} history @returns {Line[]} */
function linesOf(standings, history) {
  const scores = new Map(history.map(({ entry, stakes }) => [entry, stakes]));
  const mine = standings.find(({ player }) => player.id === me?.id);
  // In order of entry, so that a change of lead among them changes no colour.
  const leaders = standings
    .filter((row) => row !== mine)
    .slice(0, LEADERS)
    .sort((a, b) => Number(a.entry) - Number(b.entry));
  return standings.map((row) => ({
    name: entrantName(row.player),
    scores: [0, ...(scores.get(Number(row.entry)) ?? [])],
    look: row === mine ? "own" : leaders.includes(row) ? `hue-${leaders.indexOf(row)}` : "other",
  }));
}

/** @param {Line[]} lines @param {Line[]} named */
function plot(lines, named) {
  const all = lines.flatMap(({ scores }) => scores);
  const [low, high] = [Math.min(-1, ...all), Math.max(1, ...all)];
  const rounds = Math.max(1, ...lines.map(({ scores }) => scores.length - 1));
  /** @param {number} score */
  const y = (score) => 4 + (92 * (high - score)) / (high - low);
  /** @param {Line} line */
  const drawn = ({ name, scores, look }) =>
    svg(
      "polyline",
      { class: look, points: scores.map((s, n) => `${(100 * n) / rounds},${y(s)}`).join(" ") },
      svg("title", {}, name),
    );
  const told = named.map(
    ({ name, scores }) => `${name}: ${scores.slice(1).map(signed).join(", ")}`,
  );
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" };
  return [
    h("div", "scale", h("span", {}, signed(high)), h("span", {}, signed(low))),
    svg(
      "svg",
      { ...frame, "aria-label": told.join(". ") },
      svg("polyline", { class: "zero", points: `0,${y(0)} 100,${y(0)}` }),
      ...[...lines.filter((line) => !named.includes(line)), ...named.toReversed()].map(drawn),
    ),
    h(
      "figcaption",
      {},
      h("span", {}, t("The start")),
      h("span", {}, t("Round {n}", { n: rounds })),
    ),
  ];
}
