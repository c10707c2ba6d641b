import { language, t } from "./language.js";

export const API = "/api/v1";
const ANSWER_WITHIN_MS = 15_000;

/** A refusal by the API, or (with status 0) no answer from it. */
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
    this.errors = body.errors ?? {};
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may fare better later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** @param {Response} response */
  static async of(response) {
    const body = await response.json().catch(() => ({}));
    return new Problem(response.status, body, Number(response.headers.get("Retry-After")) || 0);
  }
}

/**
 * One attempt at a request.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key] An Idempotency-Key.
 * @returns {Promise<any>}
 */
export async function send(method, path, body, key) {
  const headers = new Headers({ "Accept-Language": language() });
  // Read each time, as signing in renews it.
  headers.set("X-CSRFToken", document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "");
  if (body) headers.set("Content-Type", "application/json");
  if (key) headers.set("Idempotency-Key", key);
  try {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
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

/** @param {string} path */
export function get(path) {
  return retrying(() => send("GET", path));
}

/** A signed-in POST, which its key makes safe to repeat. @param {string} path @param {object} body */
export function post(path, body = {}) {
  const key = randomText();
  return retrying(() => send("POST", path, body, key));
}

/**
 * Someone is waiting for this, so it gives up soon.
 * @param {() => Promise<any>} attempt
 */
async function retrying(attempt) {
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      const worthIt = error instanceof Problem && error.passing && error.retryAfter <= 2;
      if (!worthIt || failures === 3) throw error;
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
