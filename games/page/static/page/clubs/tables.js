// A club's tables: listing them, opening one, and finding a newcomer a seat.

/** @import { Club, Game } from "api" */
import { get, isNotFound, post, Problem, randomText } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { go, redraw } from "../base/router.js";
import { panel } from "../base/widgets.js";
import { gameLine } from "../lobby/game-line.js";
import { isFree } from "../table/naming.js";

const REFRESH_MS = 5000;

/** @param {Club} club @param {string} status @returns {Promise<Game[]>} */
async function gamesOf(club, status) {
  return (await get(`/games?club=${club.id}&status=${status}&limit=20`)).results;
}

/** @param {string} path @param {object} fields */
async function sitAt(path, fields = {}) {
  const game = await post(path, { client_seed: randomText(), ...fields });
  await go(`/play/${game.id}`, { game });
}

/** Under the club's own terms. @param {Club} club */
export function openClubTable(club) {
  return sitAt("/games", { club: club.id });
}

/** At the oldest table with room and the stake that the club shows, or a new one. @param {Club} club */
export async function takeClubSeat(club) {
  for (const { id, seats, stake } of (await gamesOf(club, "open")).reverse()) {
    if (stake > club.terms.stake || !seats.some(isFree)) continue;
    try {
      return await sitAt(`/games/${id}/join`);
    } catch (error) {
      // It may have filled meanwhile, or someone at it may have blocked me.
      if (!(error instanceof Problem) || error.retryable) throw error;
    }
  }
  return openClubTable(club);
}

/**
 * @param {Club} club
 * @param {AbortSignal} signal
 * @param {() => unknown} onEnded Called when a game that was being played has gone from the list.
 */
export async function clubTables(club, signal, onEnded) {
  const list = h("ul", "games");
  /** @type {Game[]} */
  let playing = [];
  async function refresh() {
    const [open, active] = await Promise.all([gamesOf(club, "open"), gamesOf(club, "active")]);
    const lines = [...open, ...active].map((game) => gameLine(game));
    fill(list, ...lines, !lines.length && h("li", "muted", t("Nobody is playing just now.")));
    const ended = playing.some(({ id }) => !active.some((game) => game.id === id));
    playing = active;
    if (ended) await onEnded();
  }
  await refresh();
  // A refresh that fails leaves the list as it was, unless the club is no longer mine.
  const again = () =>
    Promise.all([refresh(), get(`/clubs/${club.id}`)]).catch((error) => {
      if (isNotFound(error) && !signal.aborted) redraw();
    });
  if (!signal.aborted) {
    const timer = setInterval(() => document.hidden || again(), REFRESH_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  return panel(t("Tables"), list);
}
