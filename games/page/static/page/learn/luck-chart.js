// Bars for what the deal gave and what the play cost, side by side.

import { h, unseen } from "../base/dom.js";
import { signed, t } from "../base/language.js";
import { hundredths } from "../review/verdicts.js";

/** @typedef {{label: string, luck: number, loss: number, href?: string}} Column */

/** @param {Column[]} columns Oldest first. */
export function luckChart(columns) {
  const all = columns.flatMap(({ luck, loss }) => [luck, -loss]);
  const [least, most] = [Math.floor(Math.min(-1, ...all)), Math.ceil(Math.max(1, ...all))];
  /** From the top, as a share of the height. @param {number} stakes */
  const depth = (stakes) => (most - stakes) / (most - least);
  /** @param {number} stakes @param {string} look */
  const bar = (stakes, look) =>
    h("i", {
      class: look,
      "--top": depth(Math.max(0, stakes)),
      "--size": Math.abs(stakes) / (most - least),
    });
  const items = columns.map(({ label, luck, loss, href }) => {
    const figures = { label, luck: hundredths(luck, "exceptZero"), loss: hundredths(loss) };
    const title = t("{label}: luck {luck}, lost in play {loss}", figures);
    const bars = [bar(luck, "luck"), bar(-loss, "lost"), unseen(title)];
    return h("li", {}, h(href ? "a" : "div", { href, title }, ...bars));
  });
  const ends = new Set([columns[0].label, columns[columns.length - 1].label]);
  return h(
    "figure",
    { class: "chart luck-chart", "--nought": depth(0) },
    h("div", "scale", h("span", {}, signed(most)), h("span", {}, signed(least))),
    h("ol", {}, ...items),
    h("p", "ends", ...[...ends].map((label) => h("span", {}, label))),
    h("figcaption", {}, h("span", "luck", t("Luck")), h("span", "lost", t("Lost in play"))),
  );
}
