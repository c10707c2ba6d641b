// Messages that belong to no one screen: toasts, screen reader announcements and the tab's title.

import { withSuits } from "../cards/cards.js";
import { Problem } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { t } from "./language.js";

const TOAST_MS = 5000;
const ANNOUNCEMENTS_KEPT = 8;

/** @param {string} text */
export function toast(text) {
  const note = h("p", {}, text);
  fill(byId("toast"), note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** The text to show for an error. A bug in the page is also logged to the console. @param {unknown} error */
export function explain(error) {
  // 422 is a refusal by the rules, which names cards.
  if (error instanceof Problem)
    return error.status === 422 ? withSuits(error.message) : error.message;
  reportError(error);
  return t("Something went wrong on this page. Try reloading it.");
}

/** @param {unknown} error */
export function toastError(error) {
  toast(explain(error));
}

/** Has screen readers read this text aloud. @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(h("p", {}, text));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** @param {string} text */
export function setTitle(text) {
  document.title = text ? `${text} · Tiến Lên` : "Tiến Lên";
}
