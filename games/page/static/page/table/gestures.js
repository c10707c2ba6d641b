// What a finger or a mouse can do with the hand besides a tap: sideways it swipes over cards, and
// upwards, or after a short hold, it drags them.

/** @import { Hand } from "./hand.js" */
import { gliding } from "./motion.js";

const MOVED_PX = 12;
/** How far above the hand the felt begins. Any nearer, and a slip or a rearrangement would play. */
const FELT_PX = 40;
const HOLD_MS = 300;

/** @typedef {{move: (at: PointerEvent) => void, end: (at: PointerEvent) => void}} Gesture */

/** @param {Hand} hand */
export function followGestures(hand) {
  const { element } = hand;
  let wasGesture = false;
  // A gesture may end in a click as well. A key's click has no `detail`.
  element.addEventListener(
    "click",
    (click) => wasGesture && click.detail && click.stopPropagation(),
    { capture: true },
  );
  element.addEventListener("pointerdown", (down) => {
    const card = cardAt(down);
    wasGesture = false;
    if (!card || !down.isPrimary || down.button) return;
    const over = new AbortController();
    /** @type {Gesture | undefined} */
    let gesture;
    const holding = setTimeout(() => (gesture ??= drag(hand, card, down)), HOLD_MS);
    /** @param {"pointermove" | "pointerup" | "pointercancel"} name @param {(at: PointerEvent) => void} hear */
    const on = (name, hear) =>
      window.addEventListener(name, (at) => at.pointerId === down.pointerId && hear(at), {
        signal: over.signal,
      });
    /** @param {PointerEvent} at */
    const end = (at) => {
      clearTimeout(holding);
      over.abort();
      wasGesture = !!gesture;
      gesture?.end(at);
    };
    on("pointermove", (at) => {
      const [x, y] = [Math.abs(at.x - down.x), Math.abs(at.y - down.y)];
      if (Math.hypot(x, y) > MOVED_PX)
        gesture ??= x > y ? swipe(hand, card) : drag(hand, card, down);
      gesture?.move(at);
    });
    on("pointerup", end);
    on("pointercancel", end);
  });
}

/** Buttons stay in their places while their faces move. @param {{x: number, y: number}} point */
function cardAt({ x, y }) {
  const under = document.elementFromPoint(x, y);
  return under?.closest(/** @type {"button"} */ (".hand button"))?.dataset.card;
}

/** Selects the cards that it crosses, or puts them back if the first was selected. @param {Hand} hand @param {string} first @returns {Gesture} */
function swipe(hand, first) {
  const before = hand.selected;
  let last = first;
  let crossed = false;
  return {
    move(at) {
      const card = cardAt(at) ?? last;
      if (card === last) return;
      [last, crossed] = [card, true];
      // By position, as a quick finger skips cards, and one that turns back gives them up.
      const [from, to] = [first, last].map((end) => hand.cards.indexOf(end)).sort((a, b) => a - b);
      const span = hand.cards.slice(from, to + 1);
      hand.select(
        before.has(first) ? [...before].filter((one) => !span.includes(one)) : [...before, ...span],
      );
    },
    end: (at) => crossed || at.type === "pointercancel" || hand.toggle(first),
  };
}

/** A selected card takes the others along. @param {Hand} hand @param {string} card @param {PointerEvent} down @returns {Gesture} */
function drag(hand, card, down) {
  const { element } = hand;
  const cards = hand.selected.has(card) ? hand.cards.filter((c) => hand.selected.has(c)) : [card];
  const held = cards.flatMap((one) => hand.buttons.get(one) ?? []);
  // A turn that comes in the middle of a drag does not make a play of it.
  const wasPlay = hand.isPlay(cards);
  const isPlay = () => wasPlay && hand.isPlay(cards);
  /** @param {PointerEvent} at */
  const isOverFelt = (at) => at.y < element.getBoundingClientRect().top - FELT_PX;
  for (const button of held) button.classList.add("dragged");
  element.style.setProperty("--drag", "0 0");
  return {
    move(at) {
      element.style.setProperty("--drag", `${at.x - down.x}px ${at.y - down.y}px`);
      element.classList.toggle("throwing", isOverFelt(at) && isPlay());
    },
    end: (at) =>
      gliding(() => {
        for (const button of held) button.classList.remove("dragged");
        element.classList.remove("throwing");
        if (at.type === "pointercancel") return;
        const target = cardAt(at);
        if (isOverFelt(at) && isPlay()) hand.throw(cards);
        // No card is played that was not dragged: a part of a play is only completed.
        else if (isOverFelt(at)) hand.complete(cards);
        // A slow or unsteady tap.
        else if (Math.hypot(at.x - down.x, at.y - down.y) < 2 * MOVED_PX) hand.toggle(card);
        else if (target) hand.arrange(cards, target);
      }),
  };
}
