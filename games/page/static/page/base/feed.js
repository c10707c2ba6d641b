// My games and my events. The leading tab reads their one stream, and passes it on to the rest.

import { get, Problem, query } from "./api.js";
import { toastError } from "./messages.js";
import { isSessionCurrent, me, refreshMe, session } from "./session.js";
import { preferences } from "./storage.js";
import { follow } from "./stream.js";
import { hearTabs, isLeader, tellTabs, whileLeading } from "./tabs.js";

/** The stream would bring every game that has ended since, so an older cursor skips ahead. */
const RESUME_WITHIN_MS = 7 * 86_400_000;

/** @typedef {{account: string, stop: AbortController, begun: boolean}} Reading */

/** The last visit's, until the API says. The stream is opened meanwhile, which saves a round trip. */
let account = preferences.get("account");
let isKnown = false;
const known = Promise.withResolvers();
/** @type {Reading | null} */
let reading = null;
let opening = 0;
/** The id of the game that the stream leaves out. @type {string | null} */
let followedApart = null;

/**
 * Hears "game" and "notice" as the stream names them, and "connected" before a connection's first.
 * @param {(name: string, data: any) => void} hear
 * @param {AbortSignal} [signal]
 */
export function hearFeed(hear, signal) {
  hearTabs("feed", ({ to, name, data }) => to === me?.id && hear(name, data), signal);
}

/**
 * As `hearFeed`, from a new connection, which starts with each of my unfinished games.
 * @param {(name: string, data: any) => void} hear
 * @param {AbortSignal} signal
 */
export function followMyGames(hear, signal) {
  hearFeed(hear, signal);
  tellTabs("reconnect");
}

/**
 * Spares the service from sending a game twice: while this tab has the game's own stream, the feed
 * takes the game from there.
 * @param {import("../table/live-game.js").LiveGame} live
 */
export function feedFrom(live) {
  const { signal } = live;
  let passed = live.game;
  const pass = () => {
    passed = live.game;
    if (isLeader()) tellTabs("feed", { to: account, name: "game", data: passed });
  };
  live.addEventListener("change", () => passed === live.game || pass());
  hearFeed((name) => name === "connected" && queueMicrotask(pass), signal);
  signal.addEventListener("abort", () => {
    followedApart = null;
    if (live.game.status === "active") reconnect();
  });
  followedApart = live.game.id;
  reconnect();
}

export function startFeed() {
  hearTabs("lead", reconnect);
  hearTabs("reconnect", () => (reading && !reading.begun) || reconnect());
  session.addEventListener("change", () => {
    const isNews = !isKnown || account !== (me?.id ?? null);
    [account, isKnown] = [me?.id ?? null, true];
    if (isLeader() && reading?.account !== account) reconnect();
    // Until now, this tab passed over what it was told.
    if (!isLeader() && isNews) tellTabs("reconnect");
    preferences.set("account", account);
    known.resolve(null);
  });
  reconnect();
}

/** False if the cookie is now another account's. */
function mayRead() {
  return !isKnown || isSessionCurrent();
}

/** A moment later, as a screen that is being drawn asks more than once. */
function reconnect() {
  if (reading && reading.account !== account) tellTabs("account left");
  reading?.stop.abort();
  reading = null;
  clearTimeout(opening);
  opening = setTimeout(async () => {
    if (!account || !isLeader() || !mayRead()) return;
    const mine = (reading = { account, stop: new AbortController(), begun: false });
    try {
      await read(mine, whileLeading(mine.stop.signal));
      if (reading === mine) reading = null;
    } catch (error) {
      await known.promise;
      if (reading === mine) recover(error);
    }
  });
}

/** @param {Reading} mine @param {AbortSignal} signal */
async function read(mine, signal) {
  const key = `cursor.${mine.account}`;
  const kept = JSON.parse(preferences.get(key) ?? '{"id": 0, "at": 0}');
  let { id } = kept;
  const keep = () => preferences.set(key, JSON.stringify({ id, at: Date.now() }));
  /** @param {string} name @param {any} [data] */
  const pass = (name, data) => {
    if (signal.aborted) return;
    mine.begun ||= name === "connected";
    tellTabs("feed", { to: mine.account, name, data });
    if (name === "notice") id = data.id;
    if (name !== "game") keep();
  };
  if (Date.now() - kept.at > RESUME_WITHIN_MS) {
    const { results } = await get(`/me/events?after=${id}&latest=true`);
    await known.promise;
    for (const event of results) pass("notice", event);
  }
  await follow(
    {
      path: () =>
        mayRead()
          ? `/me/stream${query({ after_event: String(id), except_game: followedApart })}`
          : null,
      onEvent: pass,
      onConnection: (connected) => connected && known.promise.then(() => pass("connected")),
    },
    signal,
  );
}

/** @param {unknown} error */
function recover(error) {
  reading = null;
  if (!(error instanceof Problem)) return toastError(error);
  if (error.code === "events_expired") {
    preferences.set(`cursor.${account}`, null);
    reconnect();
  } else if (error.retryable) opening = setTimeout(reconnect, 1000 * Math.max(4, error.retryAfter));
  else if (error.status === 401) refreshMe().catch(() => {});
  else toastError(error);
}
