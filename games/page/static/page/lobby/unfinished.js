// My unfinished games, as the feed last told of them, for whichever screen is showing.

/** @import { Game, Tournament } from "api" */
import { get } from "../base/api.js";
import { hearFeed } from "../base/feed.js";
import { me, session } from "../base/session.js";
import { isMyTurn, waitsForMe } from "../table/naming.js";

/** A connection starts with one event for each game, which are told of together. */
const GATHER_MS = 150;
const ALL_HEARD_MS = 3000;

/** @type {Map<string, Game>} */
const games = new Map();
const changes = new EventTarget();

/** Those in which I have a clock to mind, the nearest deadline first. */
export function timedGames() {
  const inPlay = (/** @type {Game} */ { you, seats }) =>
    you && ["waiting", "playing"].includes(seats[you.seat].state);
  return [...games.values()]
    .filter((game) => inPlay(game) && !waitsForMe(game))
    .sort((a, b) => (a.deadline ?? "9").localeCompare(b.deadline ?? "9"));
}

export function myTurns() {
  return timedGames().filter(isMyTurn);
}

/** Those that have not ended. The feed does not carry them. @returns {Promise<Tournament[]>} */
export async function myTournaments() {
  const pages = await Promise.all(
    ["open", "active"].map((status) => get(`/tournaments?mine=true&status=${status}&limit=200`)),
  );
  return pages.flatMap(({ results }) => results);
}

/** Calls `draw` now, and whenever the games change. @param {() => void} draw @param {AbortSignal} [signal] */
export function watchUnfinished(draw, signal) {
  changes.addEventListener("change", draw, { signal });
  draw();
}

export function startUnfinished() {
  /** Those that a new connection has not told of: they may have ended while there was none. */
  let unheard = new Set();
  let [telling, forgetting] = [0, 0];
  let account = me?.id;

  function tell() {
    telling ||= setTimeout(() => {
      telling = 0;
      changes.dispatchEvent(new Event("change"));
    }, GATHER_MS);
  }

  hearFeed((name, data) => {
    if (name === "connected") {
      unheard = new Set(games.keys());
      clearTimeout(forgetting);
      forgetting = setTimeout(
        () => unheard.forEach((id) => games.delete(id) && tell()),
        ALL_HEARD_MS,
      );
    }
    if (name !== "game") return;
    unheard.delete(data.id);
    if (data.version < (games.get(data.id)?.version ?? 0)) return;
    if (data.status === "open" || data.status === "active") games.set(data.id, data);
    else games.delete(data.id);
    tell();
  });
  // Each screen begins by asking who is signed in, so this also tells of a new screen.
  session.addEventListener("change", () => {
    if (account !== me?.id) games.clear();
    account = me?.id;
    tell();
  });
}
