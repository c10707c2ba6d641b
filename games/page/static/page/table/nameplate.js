// A seat's name in one line, which is cut where it agrees with its neighbours' names.

/** @import { Game } from "api" */
import { h } from "../base/dom.js";
import { seatName } from "./naming.js";

/** Names that agree for no longer than this are told apart by their beginnings. */
const ALIKE_LETTERS = 4;
/** The second part starts this many letters before the difference, or with its word if later. */
const LEAD_IN = 2;

/** In two parts if it begins like another, of which the first gives way. @param {Game} game @param {number} seat */
export function distinctName(game, seat) {
  const names = game.seats.map((each) => lettersOf(seatName(game, each.seat)));
  const letters = names[seat];
  const others = names.filter((_, number) => number !== seat);
  const shared = Math.max(...others.map((other) => lettersShared(letters, other)));
  const word = letters.lastIndexOf(" ", Math.min(shared, letters.length - 1)) + 1;
  const cut = shared > ALIKE_LETTERS ? Math.max(word, shared - LEAD_IN) : 0;
  const parts = [letters.slice(0, cut), letters.slice(cut)].filter((part) => part.length);
  return h("bdi", "distinct", ...parts.map((part) => h("span", {}, part.join(""))));
}

/** Each with its accents. @param {string} name @returns {string[]} */
function lettersOf(name) {
  return name.match(/\P{M}\p{M}*/gu) ?? [];
}

/** @param {string[]} one @param {string[]} other */
function lettersShared(one, other) {
  const differs = one.findIndex((letter, n) => letter.toLowerCase() !== other[n]?.toLowerCase());
  return differs < 0 ? one.length : differs;
}
