// What the page tells its reader outside any one screen.

import { Problem } from "./api.js";
import { fill, h, part } from "./dom.js";
import { t } from "./language.js";

const TOAST_MS = 5000;
const ANNOUNCEMENTS_KEPT = 8;

/** @param {string} text */
export function toast(text) {
  const note = h("p", {}, text);
  fill(part("toast"), note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** What to say of an error. A fault of the page's own also goes to the console. @param {unknown} error */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  reportError(error);
  return t("Something went wrong on this page. Try reloading it.");
}

/** @param {unknown} error */
export function complain(error) {
  toast(explain(error));
}

/** Has a screen reader say this. @param {string} text */
export function announce(text) {
  const log = part("announcements");
  log.append(h("p", {}, text));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** @param {string} text */
export function setTitle(text) {
  document.title = text ? `${text} · Tiến Lên` : "Tiến Lên";
}
