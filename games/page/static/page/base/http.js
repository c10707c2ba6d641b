// One request to the API, and what can go wrong with it. Screens call api.js.

import { capitalised, duration, language, moment, t } from "./language.js";

export const API = "/api/v1";
const ANSWER_WITHIN_MS = 15_000;
/** These wait their turn to have a password hashed, perhaps behind a whole party's. */
const HASHING = /^\/(accounts|session|tokens|me\/password|password-resets\/confirm)$/;
const HASH_WITHIN_MS = 60_000;

/** A refusal by the API, or (with status 0) no answer from it. */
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
    /** By the name of a field, or of a house rule. */
    this.errors = body.errors ?? {};
    if (body.option && this.errors.options) {
      const texts = this.errors.options.map((text) => capitalised(text.replace(/^\w+: /, "")));
      this.errors = { [body.option]: texts };
    }
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may fare better later. */
  get passing() {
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
 * The API words some refusals for programs.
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
  // The detail puts each field's name before its error.
  if (errors) return Object.values(errors).flat().join(" ");
  if (code === "throttled") {
    // Its first sentence says what there was too much of, and the second counts in seconds.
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

/** The engine's "10H" as "10♥", which the selector keeps from being an emoji. @param {string} sentence */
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
 * @param {AbortSignal} [leaving] Frees the connection of a long poll that nobody waits for.
 * @returns {Promise<any>}
 */
export async function request(method, path, body, extraHeaders, leaving) {
  const headers = new Headers({ "Accept-Language": language(), ...extraHeaders });
  if (body) headers.set("Content-Type", "application/json");
  try {
    const hashing = method === "POST" && HASHING.test(path);
    const late = AbortSignal.timeout(hashing ? HASH_WITHIN_MS : ANSWER_WITHIN_MS);
    const signal = leaving ? AbortSignal.any([late, leaving]) : late;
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
 * Someone is waiting for this, so it gives up soon.
 * @param {() => Promise<any>} attempt
 */
export async function retrying(attempt) {
  let doubt;
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && error.passing)) throw error;
      // That a later attempt did nothing says nothing of this one.
      if (error.status === 0 || error.status === 504) doubt = error;
      if (error.retryAfter > 2 || failures === 3) throw doubt ?? error;
      await backOff(failures, error.retryAfter);
    }
  }
}

/**
 * Waits longer after each failure, and unevenly, so that tabs do not all return together.
 * @param {number} failures
 * @param {number} atLeast In seconds.
 */
export function backOff(failures, atLeast = 0) {
  const seconds = Math.max(atLeast, Math.min(4, 0.25 * 2 ** failures) * (0.5 + Math.random() / 2));
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}
