// How cards look and what they are called.

import { h, svg } from "../base/dom.js";
import { plural, t, term, tIn } from "../base/language.js";

const RANKS = () => ({
  J: tIn("rank", "jack"),
  Q: tIn("rank", "queen"),
  K: tIn("rank", "king"),
  A: tIn("rank", "ace"),
  2: tIn("rank", "2"),
});
const SUITS = () => ({
  S: tIn("suit", "spades"),
  C: tIn("suit", "clubs"),
  D: tIn("suit", "diamonds"),
  H: tIn("suit", "hearts"),
});

const EMBLEMS = ["J", "Q", "K", "2"];

/** @param {string} card As the API writes it, such as "10H". */
function partsOf(card) {
  return { rank: card.slice(0, -1), suit: card.slice(-1) };
}

/** @param {string} card */
export function cardName(card) {
  const { rank, suit } = partsOf(card);
  return tIn("card", "{rank} of {suit}", { rank: term(RANKS, rank), suit: term(SUITS, suit) });
}

/** @param {string[]} cards */
export function cardNames(cards) {
  return cards.map(cardName).join(", ");
}

/**
 * Draws card codes such as "10H" as "10♥". U+FE0E stops the suit from being drawn as an emoji.
 * @param {string} text
 */
export function withSuits(text) {
  /** @param {string} codes */
  const drawn = (codes) =>
    codes.replace(/[SCDH]/g, (suit) => `${"♠♣♦♥"["SCDH".indexOf(suit)]}\ufe0e`);
  return text.replace(/\b(10|[2-9JQKA])[SCDH]\b|\([SCDH ]+\)/g, drawn);
}

/** @param {string | null} shape As the API writes it, such as "pair_run:3". */
export function shapeName(shape) {
  const [kind, length] = (shape ?? "").split(":");
  const n = Number(length);
  return term(
    () => ({
      single: t("a single"),
      pair: t("a pair"),
      triple: t("a triple"),
      quad: t("a quad"),
      sequence: t("a run of {n}", { n }),
      pair_run: t("a run of {n} pairs", { n }),
      quad_run: t("a run of {n} quads", { n }),
      twos: [t("a two"), t("a pair of twos"), t("three twos")][n - 1],
    }),
    kind,
  );
}

/** The API lists a hand by rank, and this keeps that order within a suit. @param {string[]} cards */
export function bySuit(cards) {
  return [..."SCDH"].flatMap((suit) => cards.filter((card) => card.endsWith(suit)));
}

/** The rank and a small suit stand at the left edge, which shows in a fan. @param {string} card */
export function face(card) {
  const { rank, suit } = partsOf(card);
  /** @type {(id: string, x: number, y: number, size: number) => SVGElement} */
  const symbol = (id, x, y, size) =>
    svg("use", { href: `#${id}`, x, y, width: size, height: size });
  const squeezed = rank.length > 1 && { textLength: 36, lengthAdjust: "spacingAndGlyphs" };
  return svg(
    "svg",
    { class: `card suit-${suit}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("text", { x: 22, y: 37, ...squeezed }, rank),
    symbol(`suit-${suit}`, 8, 45, 28),
    symbol(`suit-${suit}`, 38, 76, 56),
    EMBLEMS.includes(rank) && symbol(`rank-${rank}`, 52, 8, 38),
  );
}

/** Cards side by side, which overlap more as room runs short. @param {string[]} cards @param {string} look */
export function fan(cards, look = "") {
  return h(
    "div",
    {
      class: `fan ${look}`,
      role: "img",
      "aria-label": cardNames(cards) || plural("{n} card", "{n} cards", { n: 0 }),
    },
    ...cards.map((card, index) => h("span", { "data-card": card, "--index": index }, face(card))),
  );
}
