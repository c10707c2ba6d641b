import { h, unseen } from "../base/dom.js";
import { t } from "../base/language.js";
import { cardName, face } from "../cards/cards.js";

/** On a narrow screen, more cards than this lie in two rows, so that each is easy to tap. */
const ONE_ROW = 9;

/** My cards: one stop for Tab, with the arrow keys moving inside it. */
export class Hand {
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  /** @type {Set<string>} */
  selected = new Set();
  dealt = false;

  /** @param {() => void} onSelect */
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.element = h("div", { class: "hand", role: "toolbar", "aria-label": t("Your hand") });
    this.element.addEventListener("keydown", (event) => this.steer(event));
    this.element.addEventListener("focusin", (event) => this.restTabOn(event.target));
  }

  /**
   * @param {string[]} cards In the order to show them.
   * @param {Set<string> | null} useful If given, the other cards are shaded.
   */
  show(cards, useful) {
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
      if (there !== element) this.element.insertBefore(element, there);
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
    this.onSelect();
  }

  focus() {
    this.tabStop()?.focus({ preventScroll: true });
  }

  /** @param {string} card @param {number} index */
  add(card, index) {
    const toggle = () => {
      if (!this.selected.delete(card)) this.selected.add(card);
      this.onSelect();
    };
    const element = h(
      "button",
      {
        type: "button",
        tabindex: -1,
        "data-card": card,
        "--index": index,
        onclick: toggle,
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
    cards.at(to)?.focus();
  }
}
