// Takes a player to their next table.

/** @import { Game } from "api" */
/** @import { LiveGame } from "../table/live-game.js" */
import { h } from "../base/dom.js";
import { followMyGames } from "../base/feed.js";
import { t } from "../base/language.js";
import { go } from "../base/router.js";
import { me } from "../base/session.js";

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
export function onwardView({ game: { tournament }, pass, signal }) {
  return (
    tournament &&
    h(
      "div",
      "row",
      me && myTableLink(tournament.id, signal, LOOK_AT_RESULT_MS),
      h(
        "a",
        { class: "button large", href: `/tournaments/${tournament.id}${pass}` },
        t("Standings"),
      ),
    )
  );
}
