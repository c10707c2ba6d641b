// Translation and formatting. Texts are English in the code, and are looked up in the service's
// gettext catalogue for other languages.

import { ASSETS } from "./assets.js";
import { byId } from "./dom.js";
import { preferences } from "./storage.js";

/** @typedef {Record<string, string | number>} Values */

/** Each language's native name, by its code. @type {Record<string, string>} */
export const LANGUAGES = JSON.parse(byId("languages").textContent);

/**
 * As games/page/assets.py builds it.
 * @type {{texts: Record<string, string[]>, forms: number[], isWhole?: boolean}}
 */
const ENGLISH = { texts: {}, forms: [], isWhole: true };
let catalogue = ENGLISH;
let loaded = "en";

/** The language in which the page is drawn. */
export function language() {
  return loaded;
}

/** Loads the language that the user chose, or else the one the server picked from Accept-Language. */
export async function loadLanguage() {
  const chosen = preferences.get("language") ?? "";
  const wanted = Object.hasOwn(LANGUAGES, chosen) ? chosen : document.documentElement.lang;
  if (wanted === "en") catalogue = ENGLISH;
  else if (wanted !== loaded) catalogue = await (await fetch(ASSETS[`${wanted}.json`])).json();
  document.documentElement.lang = loaded = wanted;
}

/** Adds the texts that only the screens in more.js use. */
export async function loadMoreTexts() {
  const current = catalogue;
  if (current.isWhole) return;
  Object.assign(current.texts, await (await fetch(ASSETS[`more.${loaded}.json`])).json());
  current.isWhole = true;
}

/** @param {string} text @param {Values} [values] */
export function t(text, values) {
  return interpolate(catalogue.texts[text]?.[0] ?? text, values);
}

/**
 * Like `t`, with a gettext context for English that has more than one translation.
 * @param {string} context
 * @param {string} text
 * @param {Values} [values]
 */
export function tIn(context, text, values) {
  return interpolate(catalogue.texts[`${context}\x04${text}`]?.[0] ?? text, values);
}

/** @param {string} one @param {string} many @param {Values & {n: number}} values */
export function plural(one, many, values) {
  const { n } = values;
  // `forms` covers 0 to 199. Above that, plural rules depend only on the last two digits.
  const form = catalogue.forms[n < 200 ? n : 100 + (n % 100)];
  return interpolate(catalogue.texts[one]?.[form] ?? (n === 1 ? one : many), values);
}

/** @param {string} text @param {Values} values */
function interpolate(text, values = {}) {
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });
}

/**
 * The label for one of the API's enum values. The API may add values, so unknown ones are shown raw.
 * @param {() => Record<string, string>} words A function, as the language may change.
 * @param {string | number} value
 */
export function term(words, value) {
  return words()[value] ?? String(value);
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString(language());
}

/** @param {number} value */
export function signed(value) {
  return `${value > 0 ? "+" : value < 0 ? "−" : ""}${number(Math.abs(value))}`;
}

/** @param {string} at */
export function moment(at) {
  return new Date(at).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
    hourCycle: "h23",
  });
}

const UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60, second: 1 });

/**
 * A duration in at most two units, such as "2 hours 5 minutes".
 * @param {number} seconds
 * @param {"long" | "short"} unitDisplay
 */
export function duration(seconds, unitDisplay = "long") {
  const largest = UNITS.findIndex(([, size]) => seconds >= size);
  const step = UNITS[largest + 1]?.[1] ?? 1;
  let left = seconds < 60 ? Math.round(seconds) : Math.round(seconds / step) * step;
  const parts = UNITS.flatMap(([unit, size]) => {
    const count = Math.floor(left / size);
    left -= count * size;
    const shown = count > 0 || (size === 1 && seconds < 1);
    return shown ? count.toLocaleString(language(), { style: "unit", unit, unitDisplay }) : [];
  });
  return parts.join(" ");
}

/** @param {string[]} items @param {Intl.ListFormatType} type */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat(language(), { type }).format(items);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
