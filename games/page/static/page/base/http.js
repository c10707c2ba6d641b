// One request to the API, and what can go wrong with it. Screens call api.js.

import { capitalised, duration, language, moment, t } from "./language.js";

export const API = "/api/v1";
const TIMEOUT_MS = 15_000;
/** These hash a password, and may queue for long when many people sign up together. */
const HASHING = /^\/(accounts|session|tokens|me\/password|password-resets\/confirm)$/;
const HASHING_TIMEOUT_MS = 60_000;

/** An error response from the API. Status 0 means that no response arrived. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, errors?: Record<string, string[]>, option?: string}} body
   * @param {number} retryAfter In seconds.
   */
  constructor(status, body = {}, retryAfter = 0) {
    super(body.detail ?? t("The server cannot be reached. Check your connection and try again."));
    this.status = status;
    this.code = body.code;
    /** Error texts, keyed by the name of a field or of a house rule. */
    this.errors = body.errors ?? {};
    if (body.option && this.errors.options) {
      const texts = this.errors.options.map((text) => capitalised(text.replace(/^\w+: /, "")));
      this.errors = { [body.option]: texts };
    }
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed later. */
  get retryable() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** @param {Response} response */
  static async of(response) {
    const body = await response.json().catch(() => ({}));
    body.detail &&= forPlayers(response, body);
    return new Problem(response.status, body, Number(response.headers.get("Retry-After")) || 0);
  }
}

/**
 * Rewords the API's errors that are written for developers rather than players.
 * @param {Response} response
 * @param {{code: string, detail: string, errors?: Record<string, string[]>}} problem
 */
function forPlayers({ status, url, headers }, { code, detail, errors }) {
  if (status === 401 && !url.endsWith("/session"))
    return t("You are no longer signed in. Sign in again to go on.");
  if (status === 403 && detail.includes("CSRF"))
    return t("This page is out of date. Reload it, and try again.");
  if (status === 422) return withSuits(detail);
  if (errors?.invite_code) return t("This invite link is damaged. Ask for it again.");
  // Not `detail`, which prefixes each error with the API's name for the field.
  if (errors) return Object.values(errors).flat().join(" ");
  if (code === "throttled") {
    // Keep the first sentence, which names the limit. The second gives the wait in raw seconds.
    const time = duration(Number(headers.get("Retry-After")));
    return [detail.split(". ")[0], t("Try again in {time}.", { time })].join(". ");
  }
  if (code === "server_error") return t("Something went wrong on our side. Try again later.");
  if (code === "unavailable")
    return t("The service cannot do that just now, so nothing was done. Try again in a moment.");
  if (code === "outcome_unknown")
    return t("The service did not answer in time, so this may or may not have been done.");
  return detail.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, moment);
}

/**
 * Rewrites card codes such as "10H" as "10♥". U+FE0E stops the suit from being drawn as an emoji.
 * @param {string} sentence
 */
export function withSuits(sentence) {
  /** @param {string} text */
  const drawn = (text) =>
    text.replace(/[SCDH]/g, (suit) => `${"♠♣♦♥"["SCDH".indexOf(suit)]}\ufe0e`);
  return sentence.replace(/\b(10|[2-9JQKA])[SCDH]\b|\([SCDH ]+\)/g, drawn);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [extraHeaders]
 * @param {AbortSignal} [cancel] Aborts a long poll that is no longer needed.
 * @returns {Promise<any>}
 */
export async function request(method, path, body, extraHeaders, cancel) {
  const headers = new Headers({ "Accept-Language": language(), ...extraHeaders });
  if (body) headers.set("Content-Type", "application/json");
  try {
    const hashing = method === "POST" && HASHING.test(path);
    const timeout = AbortSignal.timeout(hashing ? HASHING_TIMEOUT_MS : TIMEOUT_MS);
    const signal = cancel ? AbortSignal.any([timeout, cancel]) : timeout;
    const response = await fetch(API + path, {
      method,
      headers,
      signal,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw await Problem.of(response);
    return JSON.parse((await response.text()) || "null");
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(0);
  }
}

/**
 * Tries up to three times with short pauses, since a user is waiting for the result.
 * @param {() => Promise<any>} attempt
 */
export async function retrying(attempt) {
  let unknownOutcome;
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && error.retryable)) throw error;
      // This attempt may have taken effect, so report it even if a later one is plainly refused.
      if (error.status === 0 || error.status === 504) unknownOutcome = error;
      if (error.retryAfter > 2 || failures === 3) throw unknownOutcome ?? error;
      await backOff(failures, error.retryAfter);
    }
  }
}

/**
 * Exponential backoff, with jitter so that clients do not all retry at the same moment.
 * @param {number} failures
 * @param {number} atLeast In seconds.
 */
export function backOff(failures, atLeast = 0) {
  const seconds = Math.max(atLeast, Math.min(4, 0.25 * 2 ** failures) * (0.5 + Math.random() / 2));
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}
