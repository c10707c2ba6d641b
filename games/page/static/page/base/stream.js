// Server-sent events, read with fetch: EventSource hides refusals, and the comments that tell a
// quiet connection from a dead one.

import { API, backOff, Problem } from "./api.js";
import { fill, h, part } from "./dom.js";
import { language, t } from "./language.js";

const SILENCE_MS = 40_000;
const NO_MORE = Symbol();

/**
 * @typedef {object} Listener
 * @property {() => string | null} path Asked before each connection; null when all is heard.
 * @property {(name: string, data: any) => void} onEvent
 * @property {(connected: boolean) => void} [onConnection]
 */

/**
 * Keeps a stream open until the signal aborts or it has no more to tell. Rejects if the API refuses it for good.
 * @param {Listener} listener
 * @param {AbortSignal} signal
 */
export async function follow(listener, signal) {
  let failures = 0;
  const warning = h("p", {}, t("Connection lost. Reconnecting…"));
  signal.addEventListener("abort", () => warning.remove());
  for (let path = listener.path(); path && !signal.aborted; path = listener.path()) {
    let wait = 0;
    try {
      for await (const block of blocksOf(path, signal)) {
        failures = 0;
        warning.remove();
        if (block === NO_MORE) return;
        if (block === null) listener.onConnection?.(true);
        const [, name, data] = block?.match(/event: (\w+)\ndata: ([^\n]*)/) ?? [];
        if (name && !signal.aborted) listener.onEvent(name, JSON.parse(data));
      }
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem && error.passing)) {
        warning.remove();
        throw error;
      }
      wait = error.retryAfter;
    }
    if (!listener.path() || signal.aborted) return;
    if (!warning.isConnected) fill(part("connection"), warning);
    listener.onConnection?.(false);
    await backOff(++failures, wait);
  }
}

/**
 * One connection: null when it opens, and then the text of each event or comment.
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<string | null | typeof NO_MORE, void, void>}
 */
async function* blocksOf(path, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp);
  // A change of network leaves the old connection open but deaf.
  for (const change of ["online", "offline"]) {
    window.addEventListener(change, hangUp, { signal: connection.signal });
  }
  let silence = setTimeout(hangUp, SILENCE_MS);
  try {
    const headers = { "Accept-Language": language() };
    const response = await fetch(API + path, { headers, signal: connection.signal });
    if (response.status === 204) return yield NO_MORE;
    if (!response.ok || !response.body) throw await Problem.of(response);
    yield null;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);
      const blocks = (unfinished + read.value).split("\n\n");
      unfinished = blocks.pop() ?? "";
      yield* blocks;
    }
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(0);
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", hangUp);
    hangUp();
  }
}
