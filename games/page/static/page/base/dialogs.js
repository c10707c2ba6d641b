// What open dialogs share: Back closes the top one, and notes stay in sight above it.

import { byId } from "./dom.js";

/** A modal dialog covers the rest of the page and makes it inert, so these move into it. */
const NOTES = ["connection", "call", "toast"];

/** Oldest first. @type {HTMLDialogElement[]} */
let dialogs = [];
/**
 * The path of the spare history entry that the page is on, if it is on one. The entry is there for
 * Back to take, and outlasts its dialog: `history.back()` would race with the next screen's entry.
 */
let spare = history.state?.spare ? location.pathname : null;

function topDialog() {
  return dialogs.findLast(({ open }) => open);
}

/** @param {HTMLDialogElement} dialog */
export function showDialog(dialog) {
  const notes = NOTES.map(byId);
  dialog.addEventListener("close", () => {
    dialogs = dialogs.filter((other) => other !== dialog);
    placeNotes(notes);
    dialog.remove();
  });
  dialogs.push(dialog);
  document.body.append(dialog);
  dialog.showModal();
  placeNotes(notes);
  keepSpareEntry();
}

/** @param {HTMLElement[]} notes */
function placeNotes([connection, ...below]) {
  const top = topDialog();
  if (top) return top.append(connection, ...below);
  byId("screen").before(connection);
  byId("screen").after(...below);
}

/** @param {string} which A selector. */
export function closeDialogs(which = "*") {
  for (const dialog of dialogs) if (dialog.matches(which)) dialog.close();
}

function keepSpareEntry() {
  if (spare || !topDialog()) return;
  history.pushState({ spare: true }, "");
  spare = location.pathname;
}

/** Call it once the last screen's dialogs are closed. @param {string} url @param {boolean} replace */
export function enterHistory(url, replace) {
  history[replace || spare ? "replaceState" : "pushState"](null, "", url);
  spare = null;
  keepSpareEntry();
}

/** After a step through the history. True if it left only the spare entry, and not the screen. */
export function stepWasSpare() {
  const wasSpare = spare === location.pathname;
  spare = history.state?.spare ? location.pathname : null;
  const top = topDialog();
  if (wasSpare && top) top.close();
  else if (wasSpare) history.back();
  keepSpareEntry();
  return wasSpare;
}
