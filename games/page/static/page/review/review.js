// The replay's review: where each seat lost stakes, what was better, and how much was the deal.

/** @import { Game, Record as GameRecord, Review, ReviewedMove } from "api" */
import { get, Problem, send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { language, signed, t, term } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { thisTab } from "../base/storage.js";
import { button, grid, panel } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { seatName } from "../table/naming.js";
import { chart, lineKey } from "./chart.js";

const SOONEST_MS = 1000;
const LATEST_MS = 10_000;

const VERDICTS = () => ({
  best: t("Best move"),
  good: t("Good move"),
  mistake: t("Mistake"),
  blunder: t("Blunder"),
});

/**
 * `note` is about the move on show, and belongs beside it. `element` is about the whole game.
 * @param {Game} game
 * @param {GameRecord} record
 * @param {{goTo: (count: number) => void, pass: string, signal: AbortSignal}} replay
 */
export function review(game, record, { goTo, pass, signal }) {
  const path = `/games/${game.id}/review${pass}`;
  const note = h("div", { class: "review-note", role: "status", hidden: true });
  const body = h("div", "stack");
  let shown = 0;
  /** @type {(count: number) => void} */
  let draw = () => {};

  function offer() {
    thisTab.set("reviewed", null);
    fill(
      body,
      h("p", "muted", t("See where stakes were lost, what was better, and how much was the deal.")),
      button(t("Review this game"), ask, "primary"),
    );
  }

  async function ask() {
    // So that a reload, or another language, shows it again.
    thisTab.set("reviewed", game.id);
    const waiting = h("p", { class: "muted", role: "status" }, t("The game is being reviewed…"));
    fill(body, waiting);
    try {
      const found = await whenReady(path, signal);
      if (found) present(found);
    } catch (error) {
      offer();
      toastError(error);
    }
  }

  /** @param {Review} found */
  function present({ moves, seats }) {
    const mistakes = moves.filter(isMistake);
    const lines = chart(seats, mistakes, goTo);
    const rows = mistakes.map((move) => mistakeRow(game, move, goTo));
    fill(
      body,
      lines.element,
      totals(game, record, seats),
      rows.length ? h("ol", "review-mistakes", ...rows) : h("p", {}, t("Nobody made a mistake.")),
      h("p", "muted", t("Each move is judged by what its seat could see, never with hindsight.")),
    );
    note.hidden = false;
    draw = (count) => {
      const move = moves.find((each) => each.number === count);
      fill(note, ...(move ? remarks(move) : []));
      lines.show(count);
      rows.forEach((row, at) => (row.ariaCurrent = mistakes[at] === move ? "true" : null));
    };
    draw(shown);
  }

  if (thisTab.get("reviewed") === game.id) void ask();
  else offer();
  return {
    note,
    element: panel(t("Review"), body),
    /** @param {number} count */
    show(count) {
      shown = count;
      draw(count);
    },
  };
}

/**
 * Null if the reader has left by then.
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {Promise<Review | null>}
 */
async function whenReady(path, signal) {
  let found = await send("POST", path);
  for (let ms = SOONEST_MS; found.status !== "ready"; ms = Math.min(LATEST_MS, 1.2 * ms)) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    if (signal.aborted) return null;
    try {
      found = await get(path);
    } catch (error) {
      if (!(error instanceof Problem && error.retryable)) throw error;
    }
  }
  return found;
}

/** @param {ReviewedMove} move */
function isMistake({ verdict }) {
  return verdict === "mistake" || verdict === "blunder";
}

/** @param {ReviewedMove} move */
function verdictBadge({ verdict }) {
  return h("span", `badge verdict-${verdict}`, term(VERDICTS, verdict));
}

/** @param {ReviewedMove} move */
function remarks(move) {
  if (!isMistake(move)) return [verdictBadge(move)];
  const { cards } = move.best;
  return [
    verdictBadge(move),
    h("span", {}, t("Cost in stakes: {n}.", { n: hundredths(move.loss) })),
    cards.length
      ? h("div", "review-better", t("Better:"), fan(cards, "small"))
      : h("span", {}, t("Better not to play.")),
  ];
}

/** @param {Game} game @param {ReviewedMove} move @param {(count: number) => void} goTo */
function mistakeRow(game, move, goTo) {
  const label = [
    h(
      "span",
      "review-mover",
      h("b", {}, seatName(game, move.seat)),
      h("small", "muted", t("Move {n}", { n: move.number })),
    ),
    verdictBadge(move),
    h("span", "figure", hundredths(-move.loss)),
  ];
  const visit = () => {
    goTo(move.number);
    scrollTo({ top: 0 });
  };
  return h("li", {}, button(label, visit, "quiet"));
}

/** @param {Game} game @param {GameRecord} record @param {Review["seats"]} seats */
function totals(game, record, seats) {
  const rows = seats.map(({ seat, deal, loss, expected }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, lineKey(seat), seatName(game, seat)),
      h("td", {}, hundredths(deal, "exceptZero")),
      h("td", {}, hundredths(loss)),
      h("td", {}, signed(expected[record.moves.length])),
    ),
  );
  const headings = [t("Player"), t("The deal"), t("Lost in play"), t("Result")];
  return grid(headings, h("tbody", {}, ...rows), "review-totals");
}

/** @param {number} stakes @param {"auto" | "exceptZero"} signDisplay */
function hundredths(stakes, signDisplay = "auto") {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return stakes.toLocaleString(language(), { ...digits, signDisplay }).replace("-", "−");
}
