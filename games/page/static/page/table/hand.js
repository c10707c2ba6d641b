import { h, unseen } from "../base/dom.js";
import { t } from "../base/language.js";
import { announce } from "../base/messages.js";
import { cardName, cardNames, face } from "../cards/cards.js";
import { followGestures } from "./gestures.js";

/** On a narrow screen, more cards than this lie in two rows, so that each is easy to tap. */
const ONE_ROW = 9;

/** My cards: one stop for Tab, with the arrow keys moving inside it, or with Shift moving a card. */
export class Hand {
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  /** @type {Set<string>} */
  selected = new Set();
  /** Those of the selected cards that were not tapped, but complete a play. @type {string[]} */
  #completing = [];
  /** As they lie. @type {string[]} */
  cards = [];
  /** The legal plays. @type {string[][]} */
  plays = [];
  dealt = false;

  /**
   * @param {() => void} onSelect
   * @param {object} [drags]
   * @param {() => void} [drags.onThrow] A legal play was dragged to the felt, and is selected.
   * @param {(cards: string[]) => void} [drags.onArrange] The cards are wanted in this order.
   */
  constructor(onSelect, drags = {}) {
    this.onSelect = onSelect;
    this.drags = drags;
    this.element = h("div", { class: "hand", role: "toolbar", "aria-label": t("Your hand") });
    this.element.addEventListener("keydown", (event) => this.steer(event));
    this.element.addEventListener("focusin", (event) => this.restTabOn(event.target));
    followGestures(this);
  }

  /**
   * @param {string[]} cards In the order to show them.
   * @param {Set<string> | null} useful If given, the other cards are shaded.
   * @param {string[][]} plays The legal plays, which a tap may complete.
   */
  show(cards, useful, plays = []) {
    [this.cards, this.plays] = [cards, plays];
    const focused = this.element.contains(document.activeElement);
    for (const [card, element] of this.buttons) {
      if (cards.includes(card)) continue;
      element.remove();
      this.buttons.delete(card);
      this.selected.delete(card);
    }
    cards.forEach((card, index) => {
      const element = this.buttons.get(card) ?? this.add(card, index);
      element.setAttribute("aria-pressed", String(this.selected.has(card)));
      element.classList.toggle("shaded", useful !== null && !useful.has(card));
      const there = this.element.children[index] ?? null;
      if (there === element) return;
      // Moving an element starts its animation again.
      if (this.dealt) element.classList.remove("dealt");
      this.element.insertBefore(element, there);
    });
    this.dealt = true;
    const columns = cards.length > ONE_ROW ? Math.ceil(cards.length / 2) : cards.length;
    this.element.style.setProperty("--count", String(cards.length || 1));
    this.element.style.setProperty("--narrow-columns", String(columns || 1));
    if (!this.tabStop()) this.restTabOn(this.element.firstElementChild);
    if (focused) this.focus();
  }

  /** @param {string[]} cards */
  select(cards) {
    this.selected = new Set(cards);
    this.#completing = [];
    this.onSelect();
  }

  /** A card that only completed a play stays when it is tapped, as one may tap a whole pair. @param {string} card */
  toggle(card) {
    const tapped = [...this.selected].filter((one) => !this.#completing.includes(one));
    if (tapped.includes(card)) this.select(tapped.filter((one) => one !== card));
    else this.complete([...tapped, card]);
  }

  /** Selects the cards, and the rest of the only legal play that has them all. @param {string[]} cards */
  complete(cards) {
    const fitting = this.#playsWith(cards);
    const whole = fitting.length === 1 ? fitting[0] : cards;
    this.#completing = whole.filter((card) => !cards.includes(card));
    if (this.#completing.some((card) => !this.selected.has(card)))
      announce(t("Also selected: {cards}.", { cards: cardNames(this.#completing) }));
    this.selected = new Set(whole);
    this.onSelect();
  }

  /** @param {string[]} cards */
  #playsWith(cards) {
    return this.plays.filter((play) => cards.every((card) => play.includes(card)));
  }

  /** @param {string[]} cards */
  isPlay(cards) {
    return this.#playsWith(cards).some((play) => play.length === cards.length);
  }

  /** @param {string[]} cards A legal play. */
  throw(cards) {
    this.select(cards);
    this.drags.onThrow?.();
  }

  /** Moves cards to another's place. @param {string[]} moved @param {string} target */
  arrange(moved, target) {
    const { cards } = this;
    if (moved.includes(target)) return;
    const rest = cards.filter((card) => !moved.includes(card));
    const past = Number(cards.indexOf(moved[0]) < cards.indexOf(target));
    this.drags.onArrange?.(rest.toSpliced(rest.indexOf(target) + past, 0, ...moved));
  }

  focus() {
    this.tabStop()?.focus({ preventScroll: true });
  }

  /** @param {string} card @param {number} index */
  add(card, index) {
    const element = h(
      "button",
      {
        type: "button",
        tabindex: -1,
        "data-card": card,
        "--index": index,
        onclick: () => this.toggle(card),
      },
      face(card),
      unseen(cardName(card)),
    );
    // Only the deal is animated: not a card that is taken back, nor one that sorting moves.
    element.classList.toggle("dealt", !this.dealt);
    element.addEventListener("animationend", () => element.classList.remove("dealt"));
    this.buttons.set(card, element);
    return element;
  }

  tabStop() {
    return [...this.buttons.values()].find((element) => element.tabIndex === 0);
  }

  /** @param {EventTarget | null} target */
  restTabOn(target) {
    for (const element of this.buttons.values()) element.tabIndex = element === target ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  steer(event) {
    const cards = [...this.element.querySelectorAll("button")];
    const at = cards.findIndex((element) => element === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % cards.length, Home: 0, End: -1 }[
      event.key
    ];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [card, target] = [this.cards[at], this.cards.at(to)];
    if (!event.shiftKey || !target) return cards.at(to)?.focus();
    this.arrange([card], target);
    cards[at].focus();
    const place = { n: this.cards.indexOf(card) + 1, all: cards.length };
    announce(t("Card {n} of {all}", place));
  }
}
