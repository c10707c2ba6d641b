// At a tournament's table: where things stand, and the way to the next table.

/** @import { Game } from "api" */
/** @import { LiveGame } from "../table/live-game.js" */
import { get, isNotFound, query } from "../base/api.js";
import { h } from "../base/dom.js";
import { followMyGames, hearFeed } from "../base/feed.js";
import { t } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { go } from "../base/router.js";
import { me, refreshMe } from "../base/session.js";
import { openDialog } from "../base/widgets.js";
import { LiveTournament } from "./live-tournament.js";
import { progressOf, whyCancelled } from "./progress.js";

/** A game that is older than this is offered, but takes nobody away from what they are reading. */
const JUST_DEALT_MS = 15_000;
/** Short, as the next game's clock is running. */
const LOOK_AT_RESULT_MS = 3000;

/** Each game fetches its player once. @type {Set<string>} */
const visited = new Set();

/**
 * A link to my game in this tournament, while I have one. It is followed when the game is dealt.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {number} pause In milliseconds.
 */
export function myTableLink(id, signal, pause = 0) {
  const link = h("a", { class: "button primary large", hidden: true }, t("Go to my table"));

  /** @param {Game} game */
  function accept(game) {
    const href = `/play/${game.id}`;
    if (game.status !== "active") {
      link.hidden ||= link.pathname === href;
      return;
    }
    Object.assign(link, { href, hidden: false });
    const isNew = Date.parse(game.now) - Date.parse(game.created_at) < JUST_DEALT_MS;
    if (isNew && !visited.has(game.id)) setTimeout(() => signal.aborted || go(href), pause);
    visited.add(game.id);
  }

  followMyGames(
    (name, game) => name === "game" && game.tournament?.id === id && accept(game),
    signal,
  );
  return link;
}

/**
 * On a result, in place of the rematch. An entrant may be watching here while they wait.
 * @param {LiveGame} live
 */
export function onwardView(live) {
  const { tournament } = live.game;
  if (!tournament) return null;
  const standings = { class: "button large", href: `/tournaments/${tournament.id}${live.pass}` };
  return h(
    "div",
    "stack",
    progressView(live, tournament.id),
    h("div", "row", nextTableLink(live.game, live.signal), h("a", standings, t("Standings"))),
  );
}

/** For a finished game's result or replay. @param {Game} game @param {AbortSignal} signal */
export function nextTableLink({ tournament }, signal) {
  return me && tournament && myTableLink(tournament.id, signal, LOOK_AT_RESULT_MS);
}

/** Where the tournament stands, kept up to date. @param {LiveGame} live @param {string} id */
function progressView({ game, inviteCode, signal }, id) {
  const element = h("p", { class: "progress", role: "status" });

  async function follow() {
    const first = await get(`/tournaments/${id}${query({ invite_code: inviteCode })}`);
    const live = new LiveTournament(first, inviteCode, signal);
    live.onChange = async () => {
      const { tournament } = live;
      const standings = tournament.status === "finished" ? await live.list("/standings") : [];
      const text = progressOf(tournament, game, standings);
      if (element.textContent !== text) element.textContent = text;
      // Fees come back and prizes are paid at the end.
      if (me && live.hasEnded && first.status !== tournament.status) await refreshMe();
    };
    await live.onChange();
    await live.follow();
  }
  // A private game's code does not open its tournament.
  follow().catch((error) => isNotFound(error) || toastError(error));
  return element;
}

/** A game in play goes on when its tournament is cancelled. @param {LiveGame} live */
export function tellIfCancelled(live) {
  const { game, pass, signal } = live;
  if (!game.tournament || !game.you || game.status !== "active") return;
  const { id } = game.tournament;
  async function look() {
    const tournament = await get(`/tournaments/${id}${pass}`).catch(() => null);
    if (tournament?.status !== "cancelled" || live.game.status !== "active" || signal.aborted)
      return;
    const goesOn = t("This game goes on, but no longer counts in it.");
    openDialog(tournament.name, h("p", {}, whyCancelled(tournament)), h("p", {}, goesOn));
  }
  hearFeed(
    (_, event) => event?.type === "tournament_cancelled" && event.tournament === id && look(),
    signal,
  );
  look();
}
