// A felt and a hand outside any live game, for lessons and drills. Its caller judges the moves.

/** @import { Child } from "../base/dom.js" */
import { fill, h, unseen } from "../base/dom.js";
import { capitalised, plural, t } from "../base/language.js";
import { explain } from "../base/messages.js";
import { nameView } from "../base/names.js";
import { button } from "../base/widgets.js";
import { fan, shapeName } from "../cards/cards.js";
import { Hand } from "../table/hand.js";
import { gliding } from "../table/motion.js";

/** @typedef {{action: "play" | "pass", cards: string[]}} Attempt */
/** @typedef {{name: string, avatar: HTMLElement, cards: number, passed: boolean}} Rival */
/**
 * @typedef {object} Scene
 * @property {Rival[]} rivals In turn order, from the seat after mine.
 * @property {{name: string, cards: string[], shape: string | null} | null} table
 * @property {string[]} hand
 * @property {string[][]} plays My legal plays.
 * @property {string} prompt
 * @property {boolean} [outOfTurn] A pass then stands for holding back.
 */

/** @param {(move: Attempt) => Promise<void>} judge If it throws, the felt says why. */
export function boardView(judge) {
  const rivals = h("ul", { class: "rivals", "aria-label": t("Seats") });
  const top = h("div", "top-play");
  const caption = h("p", "caption");
  const prompt = h("p", { class: "board-prompt", role: "status" });
  const outcome = h("div", { class: "outcome", tabindex: -1, hidden: true });
  const hand = new Hand(update, { onThrow: () => play.click() });
  const selection = () => scene.hand.filter((card) => hand.selected.has(card));
  // Any cards may be tried, as a refusal teaches more than a dead button.
  const play = button(t("Play"), () => attempt({ action: "play", cards: selection() }), "primary");
  const pass = button(t("Pass"), () => attempt({ action: "pass", cards: [] }));
  const moves = h("div", "board-moves", pass, play);
  /** @type {Scene} */
  let scene = { rivals: [], table: null, hand: [], plays: [], prompt: "" };
  let waiting = false;

  /** @param {Attempt} move */
  async function attempt(move) {
    // The button is about to be disabled, which would drop the keyboard's place.
    hand.focus();
    waiting = true;
    update();
    const refusal = await judge(move).catch(explain);
    waiting = false;
    update();
    if (!refusal) return;
    prompt.textContent = refusal;
    prompt.classList.add("refused");
  }

  function update() {
    hand.show(scene.hand, null, scene.plays);
    play.disabled = waiting || !hand.selected.size;
    pass.disabled = waiting || !scene.table;
    if (prompt.textContent !== scene.prompt) prompt.textContent = scene.prompt;
    prompt.classList.remove("refused");
  }

  /** @param {Scene} next */
  function draw(next) {
    const { table } = next;
    if (String(table?.cards) !== String(scene.table?.cards)) {
      // My own cards glide from the hand instead.
      const isMine = table?.cards.every((card) => scene.hand.includes(card));
      fill(top, table && fan(table.cards, isMine ? "" : "thrown from-top"));
    }
    scene = next;
    fill(rivals, ...next.rivals.map(rivalView));
    caption.textContent = [table?.name, table?.shape && capitalised(shapeName(table.shape))]
      .filter(Boolean)
      .join(" · ");
    pass.textContent = next.outOfTurn ? t("Hold back") : t("Pass");
    const wasOver = !outcome.hidden;
    outcome.hidden = true;
    moves.hidden = hand.element.inert = false;
    hand.select([]);
    if (wasOver) hand.focus();
  }

  return {
    element: h(
      "div",
      "board",
      h("div", "board-felt", rivals, top, caption, prompt),
      h("div", "hand-room", hand.element),
      moves,
      outcome,
    ),

    /** @param {Scene} next */
    show: (next) => gliding(() => draw(next)),

    /** Puts a verdict in place of the buttons. @param {boolean} right @param {Child[]} content */
    conclude(right, ...content) {
      scene = { ...scene, prompt: "" };
      fill(outcome, ...content);
      outcome.classList.toggle("right", right);
      outcome.hidden = false;
      moves.hidden = hand.element.inert = true;
      outcome.focus({ preventScroll: true });
      outcome.scrollIntoView({ block: "nearest" });
    },
  };
}

/** @param {Rival} rival */
function rivalView({ name, avatar, cards, passed }) {
  const backs = Array.from({ length: cards }, (_, index) => h("i", { "--index": index }));
  return h(
    "li",
    {},
    avatar,
    cards > 0 &&
      h(
        "span",
        { class: cards <= 2 ? "backs few" : "backs", "--count": cards },
        ...backs,
        h("b", { "aria-hidden": "true" }, String(cards)),
        unseen(plural("{n} card", "{n} cards", { n: cards })),
      ),
    h("b", {}, nameView(name)),
    passed && h("span", "badge", t("Passed")),
  );
}
