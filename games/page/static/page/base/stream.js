// Server-sent events, read with fetch. EventSource exposes neither error responses nor keep-alive
// comments, which are the only way to tell an idle connection from a dead one.

import { API, backOff, Problem } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { language, t } from "./language.js";

/** A connection with no event or keep-alive for this long is taken to be dead. */
const SILENCE_MS = 40_000;
/** The server answered 204: the stream has ended for good. */
const NO_MORE = Symbol();

/**
 * @typedef {object} Listener
 * @property {() => string | null} path Called before each connection. Null ends the stream.
 * @property {(name: string, data: any) => void} onEvent
 * @property {(connected: boolean) => unknown} [onConnection] Events wait for a promise from this.
 */

/**
 * Reads a stream, reconnecting as needed, until it ends or the signal aborts. Rejects on an error
 * that retrying cannot fix.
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
        if (block === null) await listener.onConnection?.(true);
        const [, name, data] = block?.match(/event: (\w+)\ndata: ([^\n]*)/) ?? [];
        if (name && !signal.aborted) listener.onEvent(name, JSON.parse(data));
      }
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem && error.retryable)) {
        warning.remove();
        throw error;
      }
      wait = error.retryAfter;
    }
    if (!listener.path() || signal.aborted) return;
    // Not at the first break, which signing in or out causes too.
    if (failures && !warning.isConnected) fill(byId("connection"), warning);
    listener.onConnection?.(false);
    await backOff(++failures, wait);
  }
}

/**
 * Reads one connection. Yields null when it opens, and then the text of each event or comment.
 * @param {string} path
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<string | null | typeof NO_MORE, void, void>}
 */
async function* blocksOf(path, signal) {
  const connection = new AbortController();
  const disconnect = () => connection.abort();
  signal.addEventListener("abort", disconnect);
  // After a change of network, the old connection stays open but receives nothing.
  for (const change of ["online", "offline"]) {
    window.addEventListener(change, disconnect, { signal: connection.signal });
  }
  let silence = setTimeout(disconnect, SILENCE_MS);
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
      silence = setTimeout(disconnect, SILENCE_MS);
      const blocks = (unfinished + read.value).split("\n\n");
      unfinished = blocks.pop() ?? "";
      yield* blocks;
    }
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(0);
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", disconnect);
    disconnect();
  }
}
