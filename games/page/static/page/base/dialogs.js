// What open dialogs share: Back closes the top one, and notes stay in sight above it.

import { byId } from "./dom.js";

/** A modal dialog covers the rest of the page and makes it inert, so these move into it. */
const NOTES = ["connection", "call", "toast"];

/** Oldest first. @type {HTMLDialogElement[]} */
let dialogs = [];
/**
 * Whether the page is on a spare history entry. The entry is there for Back to take, and outlasts
 * its dialog: `history.back()` would race with the next screen's entry.
 */
let isOnSpare = !!history.state?.spare;
let screenPath = location.pathname;
/** Under the top dialog. The entry before the spare one may remember an older address and scroll. */
let place = { href: location.href, top: 0 };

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
  if (!topDialog()) return;
  place = { href: location.href, top: window.scrollY };
  if (!isOnSpare) history.pushState({ spare: true }, "");
  isOnSpare = true;
}

/** Call it once the last screen's dialogs are closed. @param {string} url @param {boolean} replace */
export function enterHistory(url, replace) {
  history[replace || isOnSpare ? "replaceState" : "pushState"](null, "", url);
  [isOnSpare, screenPath] = [false, location.pathname];
  keepSpareEntry();
}

/** After a step through the history. True if it only left or entered the screen's spare entry. */
export function stepWasSpare() {
  const [wasOnSpare, lastPath] = [isOnSpare, screenPath];
  [isOnSpare, screenPath] = [!!history.state?.spare, location.pathname];
  if (screenPath !== lastPath || isOnSpare === wasOnSpare) return false;
  if (wasOnSpare) goBack();
  return true;
}

/** Closes the top dialog, or with none goes on to the screen before. */
function goBack() {
  const dialog = topDialog();
  if (!dialog) return history.back();
  const { href, top } = place;
  history.replaceState(null, "", href);
  requestAnimationFrame(() => window.scrollTo({ top }));
  dialog.close();
  keepSpareEntry();
}
