// One request to the API, and what can go wrong with it. Screens call api.js.

import { language, t } from "./language.js";
import { forPlayers } from "./problems.js";

export const API = "/api/v1";
const TIMEOUT_MS = 15_000;
/** These hash a password, and may queue for long when many people sign up together. */
const HASHING = /^\/(accounts|session|tokens|me\/password|password-resets\/confirm)$/;
const HASHING_TIMEOUT_MS = 60_000;

/** An error response from the API. Status 0 means that no response arrived. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, errors?: Record<string, string[]>}} body
   * @param {number} retryAfter In seconds.
   */
  constructor(status, body = {}, retryAfter = 0) {
    super(body.detail ?? t("The server cannot be reached. Check your connection and try again."));
    this.status = status;
    this.code = body.code;
    /** Error texts, keyed by the name of a field or of a house rule. */
    this.errors = body.errors ?? {};
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed later. */
  get retryable() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** @param {Response} response */
  static async of(response) {
    const body = await response.json().catch(() => ({}));
    const wait = Number(response.headers.get("Retry-After")) || 0;
    return new Problem(response.status, body.detail && forPlayers(body, response.url, wait), wait);
  }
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
