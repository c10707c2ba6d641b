import { h } from "./dom.js";

/** After a separator, and before a capital that follows a small letter. */
const JOINTS = /(?<=[ ._-])|(?<=\p{Ll})(?=\p{Lu})/u;
const SHORT_WORD = 10;
const ENDING = 4;

/**
 * A name for a narrow place. It wraps only between its words. A word that is wider than the place
 * loses its middle, as names that begin alike are told apart by their ends.
 * @param {string} name
 */
export function nameView(name) {
  const words = name.split(JOINTS).flatMap((word) => [h("wbr"), ...wordView(word)]);
  return h("bdi", { class: "whole-name", title: name }, ...words.slice(1));
}

/** @param {string} spaced A word, with any space that follows it. */
function wordView(spaced) {
  const word = spaced.trimEnd();
  const letters = word.match(/\P{M}\p{M}*/gu) ?? [];
  if (letters.length <= SHORT_WORD) return [spaced];
  const halves = [letters.slice(0, -ENDING), letters.slice(-ENDING)];
  const shown = h("span", "long-word", ...halves.map((half) => h("span", {}, half.join(""))));
  return [shown, spaced.slice(word.length)];
}
