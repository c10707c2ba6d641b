// Steps through a finished game with every hand open.

/** @import { Game, Record as GameRecord } from "api" */
import { get, query } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { t, term, tIn } from "../base/language.js";
import { button, tool } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { PLACES } from "../cards/terms.js";
import { review } from "../review/review.js";
import { nextTableLink } from "../tournaments/onward.js";
import { avatar, describe, seatName } from "./naming.js";
import { handsAfter, recordPanel } from "./record.js";
import { isChop, latestPlays, trickView } from "./trick.js";

const STEP_MS = 1100;

/** @type {import("../base/router.js").Screen} */
export async function replay({ id, params, signal }) {
  const inviteCode = params.get("invite_code");
  const pass = query({ invite_code: inviteCode });
  const recordPath = `/games/${id}/record${pass}`;
  /** @type {[Game, GameRecord]} */
  const [game, record] = await Promise.all([get(`/games/${id}${pass}`), get(recordPath)]);
  const { moves } = record;
  const trick = trickView();
  const hands = h("ul", "open-hands");
  const story = h("p", { class: "story", role: "status" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: moves.length,
    value: 0,
    "aria-label": t("Moves"),
  });
  const counter = h("span", "muted");
  const goTo = (/** @type {number} */ count) => step(count - slider.valueAsNumber);
  const reviewed = review(game, record, { goTo, pass, signal, wanted: params.has("review") });
  let running = 0;

  /** @param {number} wanted */
  function show(wanted) {
    slider.valueAsNumber = wanted;
    const count = slider.valueAsNumber;
    const move = moves[count - 1];
    counter.textContent = t("Move {n} of {all}", { n: count, all: moves.length });
    story.textContent = move ? describe(game, move) : t("The hands as they were dealt.");
    trick.show(game, latestPlays(moves.slice(0, count)), false);
    if (move && isChop(game, moves, move)) trick.explode(move);
    const rows = handsAfter(record, count).map((cards, seat) => {
      const place = (!cards.length || count === moves.length) && game.result?.places[seat];
      return h(
        "li",
        { "aria-current": move?.seat === seat && "true" },
        h(
          "div",
          "who",
          avatar(game, seat),
          h("b", {}, seatName(game, seat)),
          move?.seat === seat && move.action === "pass" && h("span", "badge", t("Passed")),
          !!place && h("span", "badge out", term(PLACES, place)),
        ),
        fan(cards, "open-hand"),
      );
    });
    fill(hands, ...rows);
    reviewed.show(count);
    if (count === moves.length) stop();
    const place = query({ invite_code: inviteCode, move: count ? String(count) : null });
    if (!signal.aborted) history.replaceState(history.state, "", location.pathname + place);
  }

  function stop() {
    clearInterval(running);
    running = 0;
    run.textContent = tIn("replay", "Run");
  }

  /** @param {number} by */
  function step(by) {
    stop();
    show(slider.valueAsNumber + by);
  }

  const run = button(
    tIn("replay", "Run"),
    () => {
      if (running) return stop();
      run.textContent = t("Pause");
      running = setInterval(() => show(slider.valueAsNumber + 1), STEP_MS);
      show(slider.valueAsNumber === moves.length ? 0 : slider.valueAsNumber + 1);
    },
    "primary",
  );
  const transport = h(
    "div",
    "transport",
    tool("back", t("Previous move"), () => step(-1)),
    run,
    tool("forward", t("Next move"), () => step(1)),
    slider,
  );
  slider.addEventListener("input", () => step(0));
  signal.addEventListener("abort", stop);
  show(parseInt(params.get("move") ?? "") || 0);
  return h(
    "div",
    { class: "replay", "data-title": t("Replay") },
    h(
      "div",
      "replay-head",
      h("h1", {}, t("Replay")),
      counter,
      nextTableLink(game, signal),
      h("a", { href: `/play/${id}${pass}` }, t("Result")),
    ),
    h("div", "baize", trick.element, story, reviewed.note),
    h("div", "replay-controls", transport, reviewed.advice),
    hands,
    h("div", "afterword", reviewed.element, recordPanel(game, recordPath, record)),
  );
}
