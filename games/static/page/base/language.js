import { ACCOUNT } from "../words/account.js";
import { GAME } from "../words/game.js";
import { LOBBY } from "../words/lobby.js";
import { RULES } from "../words/rules.js";
import { TABLE } from "../words/table.js";
import { preferences } from "./storage.js";

/** Each entry is [English, Vietnamese]. "one|many" is chosen by the value `n`. */
const WORDS = { ...ACCOUNT, ...GAME, ...LOBBY, ...RULES, ...TABLE };

/** @typedef {keyof typeof WORDS} Key */
/** @typedef {Record<string, string | number>} Values */

export const LANGUAGES = { en: "English", vi: "Tiếng Việt" };

/** The reader's choice, or else what the server made of the browser's Accept-Language. */
export function language() {
  return (preferences.get("language") ?? document.documentElement.lang) === "vi" ? "vi" : "en";
}

/** @param {Key} key @param {Values} values */
export function t(key, values = {}) {
  const [one, many = one] = WORDS[key][language() === "vi" ? 1 : 0].split("|");
  return (values.n === 1 ? one : many).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });
}

/**
 * The words for one of the API's values. The API may grow, so an unknown one stands as it is.
 * @param {string} group
 * @param {string | number} value
 * @param {Values} [values]
 */
export function term(group, value, values) {
  const key = `${group}.${value}`;
  return key in WORDS ? t(/** @type {Key} */ (key), values) : String(value);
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

/**
 * In the largest unit of which it makes exactly one, or at least two.
 * @param {number} seconds
 * @param {"long" | "short"} unitDisplay
 */
export function duration(seconds, unitDisplay = "long") {
  const [unit, size] = Object.entries({ day: 86400, hour: 3600, minute: 60 }).find(
    ([, each]) => seconds >= 2 * each || seconds === each,
  ) ?? ["second", 1];
  return Math.floor(seconds / size).toLocaleString(language(), {
    style: "unit",
    unit,
    unitDisplay,
  });
}

/** @param {string[]} items @param {Intl.ListFormatType} type */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat(language(), { type }).format(items);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
