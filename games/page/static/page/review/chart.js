// Each seat's expected stakes over a game, with its mistakes marked.

/** @import { Review, ReviewedMove } from "api" */
import { h, svg } from "../base/dom.js";
import { signed, t } from "../base/language.js";

const WIDTH = 320;
const HEIGHT = 130;
const LEFT = 30;
const MARGIN = 8;

/**
 * @param {Review["seats"]} seats
 * @param {ReviewedMove[]} mistakes
 * @param {(count: number) => void} goTo
 */
export function chart(seats, mistakes, goTo) {
  const last = Math.max(1, seats[0].expected.length - 1);
  const all = seats.flatMap((seat) => seat.expected);
  const [least, most] = [Math.floor(Math.min(-1, ...all)), Math.ceil(Math.max(1, ...all))];
  const span = WIDTH - LEFT - MARGIN;
  /** @param {number} count */
  const x = (count) => LEFT + (span * count) / last;
  /** @param {number} stakes */
  const y = (stakes) => MARGIN + ((HEIGHT - 2 * MARGIN) * (most - stakes)) / (most - least);

  const cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  // Nought goes without its label where that would run into another.
  const labelled = Math.min(y(least) - y(0), y(0) - y(most)) < 12 ? [] : [0];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    ...[least, 0, most].map((stakes) =>
      svg("line", { x1: LEFT, x2: x(last), y1: y(stakes), y2: y(stakes) }),
    ),
    ...[least, ...labelled, most].map((stakes) =>
      svg("text", { x: LEFT - 5, y: y(stakes) }, signed(stakes)),
    ),
    cursor,
    ...seats.map(({ seat, expected }) =>
      svg("polyline", {
        class: `line-${seat}`,
        points: expected.map((stakes, count) => `${x(count)},${y(stakes)}`).join(" "),
      }),
    ),
    ...mistakes.map(({ seat, number, verdict }) =>
      svg("circle", {
        class: `line-${seat}`,
        cx: x(number),
        cy: y(seats[seat].expected[number]),
        r: verdict === "blunder" ? 4.5 : 3,
      }),
    ),
  );
  picture.addEventListener("click", (event) => {
    const { left, width } = picture.getBoundingClientRect();
    goTo(Math.round(((((event.clientX - left) / width) * WIDTH - LEFT) / span) * last));
  });
  const caption = t("Each seat’s expected stakes, with every hand known. Dots are mistakes.");
  return {
    element: h("figure", "review-chart", picture, h("figcaption", "muted", caption)),
    /** @param {number} count */
    show(count) {
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(x(count)));
    },
  };
}

/** A sample of a seat's line. @param {number} seat */
export function lineKey(seat) {
  return svg(
    "svg",
    { class: "review-key", viewBox: "0 0 20 4", "aria-hidden": "true" },
    svg("polyline", { class: `line-${seat}`, points: "0,2 20,2" }),
  );
}
