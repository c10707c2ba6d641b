/** @import { Hand } from "./hand.js" */
import { isOn } from "../base/storage.js";

/**
 * The table's keys work wherever the focus is, except in a dialog or a field.
 * @param {Hand} hand
 * @param {Record<string, HTMLButtonElement>} buttons By the key that presses each.
 * @param {AbortSignal} signal
 */
export function listenForShortcuts(hand, buttons, signal) {
  /** @param {KeyboardEvent} event */
  function hear(event) {
    const { key, ctrlKey, metaKey, altKey, repeat, defaultPrevented } = event;
    if (ctrlKey || metaKey || altKey || repeat || defaultPrevented) return;
    const isElsewhere = document.querySelector("dialog[open], :is(input, select, textarea):focus");
    if (isElsewhere || !hand.element.isConnected) return;
    if (key === "ArrowLeft" || key === "ArrowRight") return hand.focus();
    // Letters can be turned off, as dictation would set them off.
    const pressed = (key.length > 1 || isOn("shortcuts")) && buttons[key.toLowerCase()];
    if (!pressed || pressed.disabled || pressed.hidden) return;
    event.preventDefault();
    pressed.click();
  }
  document.addEventListener("keydown", hear, { signal });
}
