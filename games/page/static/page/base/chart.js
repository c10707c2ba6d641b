import { h, svg } from "./dom.js";
import { number } from "./language.js";

/**
 * The content of a `figure.chart`: one line through evenly spaced values.
 * @param {number[]} values Two or more.
 * @param {string} summary For screen readers.
 * @param {string[]} ends The labels of the first and the last.
 */
export function lineChart(values, summary, ends) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  /** @param {number} value */
  const y = (value) => (high > low ? 4 + (92 * (high - value)) / (high - low) : 50);
  const points = values
    .map((value, i) => `${(100 * i) / (values.length - 1)},${y(value)}`)
    .join(" ");
  return [
    h(
      "div",
      high > low ? "scale" : "scale flat",
      ...[...new Set([high, low])].map((value) => h("span", {}, number(value))),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": summary },
      svg("polygon", { points: `0,100 ${points} 100,100` }),
      svg("polyline", { points }),
    ),
    h("figcaption", {}, ...ends.map((label) => h("span", {}, label))),
  ];
}
