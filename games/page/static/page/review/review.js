// The replay's review: where each seat lost stakes, what was better, and how much was the deal.

/** @import { Game, Record as GameRecord, Review, ReviewedMove } from "api" */
import { get, Problem, send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { retrying } from "../base/http.js";
import { signed, t } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { button, grid, panel } from "../base/widgets.js";
import { seatName } from "../table/naming.js";
import { chart, lineKey } from "./chart.js";
import { adviceOn, isMyChoice, verdictOn } from "./remarks.js";
import { hundredths, isMistake, verdictBadge } from "./verdicts.js";

const SOONEST_MS = 1000;
const LATEST_MS = 10_000;

/**
 * `note` and `advice` are about the move on show, and `element` is about the whole game.
 * @param {Game} game
 * @param {GameRecord} record
 * @param {object} replay
 * @param {(count: number) => void} replay.goTo
 * @param {string} replay.pass
 * @param {AbortSignal} replay.signal
 * @param {boolean} replay.wanted Whether the reader came for the review.
 */
export function review(game, record, { goTo, pass, signal, wanted }) {
  const path = `/games/${game.id}/review${pass}`;
  const note = h("div", { class: "review-note", role: "status", hidden: true });
  const advice = h("div", { class: "review-advice panel", hidden: true });
  const body = h("div", { class: "stack", "aria-busy": "true" });
  let shown = 0;
  /** @type {(count: number) => void} */
  let draw = () => {};

  function offer() {
    note.hidden = true;
    fill(
      body,
      h("p", "muted", t("See where stakes were lost, what was better, and how much was the deal.")),
      button(t("Review this game"), () => load("POST"), "primary"),
    );
  }

  /** @param {"GET" | "POST"} method GET only shows one that somebody has asked for. */
  async function load(method) {
    const from = shown;
    try {
      /** @type {Review | null} */
      let found = await retrying(() => send(method, path)).finally(() => (body.ariaBusy = null));
      if (found?.status === "queued") {
        note.hidden = false;
        for (const place of [note, body]) fill(place, h("p", {}, t("The game is being reviewed…")));
        found = await whenReady(path, signal);
      }
      if (!found || signal.aborted) return;
      present(found);
      // Unless the reader has moved on through the game meanwhile.
      if (method === "POST" && shown === from) openOnWorst(found.moves);
    } catch (error) {
      offer();
      if (method === "POST") toastError(error);
    }
  }

  /** Mine, or for a spectator anyone's. @param {ReviewedMove[]} moves */
  function worstOf(moves) {
    const mine = moves.filter(
      ({ number }) => !game.you || isMyChoice(game, record.moves[number - 1]),
    );
    return mine.filter(isMistake).sort((one, other) => other.loss - one.loss)[0];
  }

  /** @param {ReviewedMove[]} moves */
  function openOnWorst(moves) {
    const worst = worstOf(moves);
    if (worst) return visit(worst.number);
    fill(note, game.you ? t("You made no mistake in this game.") : t("Nobody made a mistake."));
    scrollTo({ top: 0 });
  }

  /** @param {number} count */
  function visit(count) {
    goTo(count);
    scrollTo({ top: 0 });
  }

  /** @param {Review} found */
  function present({ moves, seats }) {
    const mistakes = moves.filter(isMistake);
    const lines = chart(seats, mistakes, goTo);
    const rows = mistakes.map((move) => mistakeRow(game, move, visit));
    const worst = game.you && worstOf(moves);
    fill(
      body,
      lines.element,
      totals(game, record, seats),
      rows.length ? h("ol", "review-mistakes", ...rows) : h("p", {}, t("Nobody made a mistake.")),
      h("p", "muted", t("Each move is judged by what its seat could see, never with hindsight.")),
      game.you &&
        h(
          "div",
          "row",
          worst && button(t("My worst move"), () => visit(worst.number)),
          worst && h("a", { class: "button", href: "/learn/drills" }, t("Drills")),
          h("a", { class: "button", href: "/learn/progress" }, t("Progress")),
        ),
    );
    note.hidden = false;
    draw = (count) => {
      const move = moves.find((each) => each.number === count);
      fill(note, ...(move ? verdictOn(record.moves, move) : []));
      advice.hidden = !move || !isMistake(move);
      if (move && !advice.hidden) fill(advice, ...adviceOn(game, record.moves, move));
      if (move && move === worst) advice.prepend(h("h2", {}, t("Your worst move")));
      lines.show(count);
      rows.forEach((row, at) => (row.ariaCurrent = mistakes[at] === move ? "true" : null));
    };
    draw(shown);
  }

  void load(wanted ? "POST" : "GET");
  return {
    note,
    advice,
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
  for (let ms = SOONEST_MS; ; ms = Math.min(LATEST_MS, 1.2 * ms)) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    if (signal.aborted) return null;
    try {
      const found = await get(path);
      if (found.status === "ready") return found;
    } catch (error) {
      if (!(error instanceof Problem && error.retryable)) throw error;
    }
  }
}

/** @param {Game} game @param {ReviewedMove} move @param {(count: number) => void} visit */
function mistakeRow(game, move, visit) {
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
  return h(
    "li",
    {},
    button(label, () => visit(move.number), "quiet"),
  );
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
