// The keys of the keeper's pad. It is drawn afresh at each tap, so each has a name to refocus by.

/** @import { Child } from "../base/dom.js" */
import { h, unseen } from "../base/dom.js";
import { cardName, face } from "../cards/cards.js";

export const TWOS = ["2S", "2C", "2D", "2H"];

/** @typedef {{on?: boolean, disabled?: boolean, look?: string}} State */

/** @param {string} name @param {Child | Child[]} content @param {() => unknown} onclick @param {State} state */
export function key(name, content, onclick, { on, disabled, look = "" } = {}) {
  const pressed = on === undefined ? null : String(on);
  const attributes = { "data-key": name, "aria-pressed": pressed };
  return h(
    "button",
    { type: "button", class: `button key ${look}`, disabled, onclick, ...attributes },
    ...[content].flat(),
  );
}

/** @param {string} name @param {string} card @param {() => unknown} onclick @param {State} state */
export function cardKey(name, card, onclick, state) {
  const content = [face(card), unseen(cardName(card))];
  return key(`${name} ${card}`, content, onclick, { ...state, look: "is-card" });
}

/** Nothing, if it has no keys. @param {string} title @param {Child[]} keys */
export function keyRow(title, ...keys) {
  if (!keys.some(Boolean)) return null;
  return h(
    "div",
    { class: "key-row", role: "group", "aria-label": title },
    h("small", { "aria-hidden": "true" }, title),
    ...keys,
  );
}
