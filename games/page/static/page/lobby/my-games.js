// My unfinished games and invitations, live, with those that wait for me first.

/** @import { Game } from "api" */
import { get } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { followMyGames } from "../base/feed.js";
import { t } from "../base/language.js";
import { toastError, setTitle } from "../base/messages.js";
import { refreshMe } from "../base/session.js";
import { panel } from "../base/widgets.js";
import { isInvitation, isMyTurn, isSlow, waitsForMe } from "../table/naming.js";
import { sayWhenGone } from "../table/presence.js";
import { gameLine } from "./game-line.js";

/** A connection starts with one event for each game, which are drawn together. */
const GATHER_MS = 60;
const FIRST_DRAWING_WITHIN_MS = 1500;

/**
 * Resolves at the first drawing, so that the list does not push down a button about to be pressed.
 * @param {HTMLElement} screen Its title says when it is my turn.
 * @param {(game: Game) => void} onFinish
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
export function myGames(screen, onFinish, signal) {
  /** @type {Map<string, Game>} */
  const games = new Map();
  /** Those that a new connection has not told of: they may have ended while there was none. */
  let unheard = new Set();
  const list = h("ul", "games");
  const element = panel(t("My games"), list);
  const { promise, resolve } = Promise.withResolvers();
  let drawing = 0;
  let chipsMoved = false;
  let drawn = false;

  function draw() {
    drawing = 0;
    if (signal.aborted) return;
    const mine = [...games.values()].sort(byUrgency);
    const waiting = mine.filter(needsMe);
    fill(list, ...mine.map((game) => gameLine(game, newsOf(game))));
    element.hidden = !mine.length;
    screen.dataset.title = waiting.length ? "● " + t("Your turn") + ` (${waiting.length})` : "";
    setTitle(screen.dataset.title);
    if (chipsMoved && drawn) refreshMe().catch(toastError);
    for (const id of unheard)
      get(`/games/${id}`).then(accept, () => games.delete(id) && drawSoon());
    [chipsMoved, drawn, unheard] = [false, true, new Set()];
    resolve(element);
  }

  function drawSoon() {
    drawing ||= setTimeout(draw, GATHER_MS);
  }

  /** @param {Game} game */
  function accept(game) {
    const known = games.get(game.id);
    unheard.delete(game.id);
    if (known && known.version > game.version) return;
    chipsMoved ||= known?.status !== game.status || !known.you !== !game.you;
    games.set(game.id, game);
    if (game.status === "open" && game.you && !isSlow(game)) sayWhenGone();
    if (game.status === "finished") games.delete(game.id);
    if (game.status === "finished" && game.you) onFinish(game);
    drawSoon();
  }

  element.hidden = true;
  element.classList.add("my-games");
  followMyGames((name, game) => {
    // The inbox tells of a table that was cancelled before this visit.
    if (name === "game" && (game.status !== "cancelled" || games.has(game.id))) accept(game);
    if (name !== "connected") return;
    unheard = new Set(games.keys());
    chipsMoved = true;
    drawSoon();
  }, signal);
  setTimeout(resolve, FIRST_DRAWING_WITHIN_MS, element);
  return promise;
}

/** A table that is no longer mine stays for this visit, to say why. @param {Game} game */
function newsOf(game) {
  if (game.status === "cancelled")
    return t("This table was cancelled. Any chips that were set aside have been returned.");
  return game.you || isInvitation(game) ? "" : t("You no longer have a seat at this table.");
}

/** A practice game can lie for days, and would hide the turns that count. @param {Game} game */
function needsMe(game) {
  return isMyTurn(game) && !waitsForMe(game);
}

/** @param {Game} a @param {Game} b */
function byUrgency(a, b) {
  /** @param {Game} game */
  const key = (game) =>
    needsMe(game) ? `0${game.deadline}` : `${isInvitation(game) ? 1 : 2}${game.created_at}`;
  return key(a) < key(b) ? -1 : 1;
}
