import { Problem, request, retrying } from "./http.js";
import { credentials, me, refreshMe } from "./session.js";
import { thisTab } from "./storage.js";

export { API, backOff, Problem } from "./http.js";

/** After this long, the same press is a new wish. */
const SAME_WISH_MS = 600_000;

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
    // So that the masthead offers to sign in.
    if (me && error instanceof Problem && error.status === 401) await refreshMe();
    throw error;
  }
}

/** @param {string} path */
export function get(path) {
  return retrying(() => send("GET", path));
}

/**
 * A signed-in POST, done once. Until it is answered, asking again (after a reload, too) repeats
 * its key, since it may be only the answer that was lost.
 * @param {string} path
 * @param {object} fields
 */
export async function post(path, fields = {}) {
  const wish = JSON.stringify([path, { ...fields, client_seed: null }]);
  const last = JSON.parse(thisTab.get("unanswered") ?? "null");
  const again = last?.wish === wish && Date.now() - last.at < SAME_WISH_MS;
  const { key, body } = again ? last : { key: randomText(), body: fields };
  thisTab.set("unanswered", JSON.stringify({ wish, key, body, at: Date.now() }));
  try {
    const answer = await retrying(() => send("POST", path, body, key));
    thisTab.set("unanswered", null);
    return answer;
  } catch (error) {
    if (error instanceof Problem && !error.passing) thisTab.set("unanswered", null);
    throw error;
  }
}

/** Which is also the answer about what the reader may not see. @param {unknown} error */
export function isNotFound(error) {
  return error instanceof Problem && error.status === 404;
}

/** For keys and client seeds. Unlike randomUUID, this also works over plain HTTP. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A query string of the values that are given. @param {Record<string, string | null>} values */
export function query(values) {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length ? `?${new URLSearchParams(given)}` : "";
}
