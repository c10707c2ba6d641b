// Calls to the API as the signed-in account, with retries and idempotency keys.

import { backOff, Problem, request, retrying } from "./http.js";
import { credentials, me, refreshMe } from "./session.js";
import { thisTab } from "./storage.js";

export { API, backOff, Problem } from "./http.js";

/** An identical POST counts as a retry for this long. After that, it is a new request. */
const REUSE_KEY_MS = 600_000;

/**
 * One attempt at a request.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key] An Idempotency-Key.
 */
export async function send(method, path, body, key) {
  const headers = method === "GET" ? {} : await credentials();
  try {
    return await request(method, path, body, {
      ...headers,
      ...(key && { "Idempotency-Key": key }),
    });
  } catch (error) {
    // The session has ended. Refreshing `me` makes the masthead offer to sign in.
    if (me && error instanceof Problem && error.status === 401) await refreshMe();
    throw error;
  }
}

/** @param {string} path */
export function get(path) {
  return retrying(() => send("GET", path));
}

/**
 * A POST that takes effect at most once. A request with no response may still have succeeded, so
 * repeating it reuses its Idempotency-Key and body, even after a reload.
 * @param {string} path
 * @param {object} fields
 */
export async function post(path, fields = {}) {
  // The seed is random each time, so it must not make a retry look like a new request.
  const fingerprint = JSON.stringify([path, { ...fields, client_seed: null }]);
  const last = JSON.parse(thisTab.get("unanswered") ?? "null");
  const isRetry = last?.fingerprint === fingerprint && Date.now() - last.at < REUSE_KEY_MS;
  const { key, body } = isRetry ? last : { key: randomText(), body: fields };
  thisTab.set("unanswered", JSON.stringify({ fingerprint, key, body, at: Date.now() }));
  try {
    const answer = await retrying(() => send("POST", path, body, key));
    thisTab.set("unanswered", null);
    return answer;
  } catch (error) {
    if (error instanceof Problem && !error.retryable) thisTab.set("unanswered", null);
    throw error;
  }
}

/**
 * Tries until the network is back, for something that a screen loads in the background.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {() => boolean} isWanted
 * @param {(error: Problem) => void} [onFailure] Told of each failure that will be tried again.
 */
export async function patiently(attempt, isWanted, onFailure) {
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Problem && error.retryable) || error.status === 500) throw error;
      onFailure?.(error);
      await backOff(failures, error.retryAfter);
      if (!isWanted()) throw error;
    }
  }
}

/** The API also answers 404 for what the user may not see. @param {unknown} error */
export function isNotFound(error) {
  return error instanceof Problem && error.status === 404;
}

/** For keys and client seeds. Unlike randomUUID, this also works over plain HTTP. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A query string, leaving out null and empty values. @param {Record<string, string | null>} values */
export function query(values) {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length ? `?${new URLSearchParams(given)}` : "";
}
