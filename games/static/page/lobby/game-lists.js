/** @import { Game } from "api" */
import { get } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { duration, moment, t, term } from "../base/language.js";
import { complain, setTitle } from "../base/messages.js";
import { me } from "../base/session.js";
import { follow } from "../base/stream.js";
import { paged, panel } from "../base/widgets.js";
import { PLACES } from "../cards/terms.js";
import { isMyTurn, seatName, termsOf } from "../table/naming.js";

const REFRESH_MS = 10_000;

/**
 * My unfinished games and invitations, live, with those that wait for me first.
 * @param {HTMLElement} screen Its title says when it is my turn.
 * @param {AbortSignal} signal
 */
export function myGames(screen, signal) {
  /** @type {Map<string, Game>} */
  const games = new Map();
  const list = h("ul", "games");
  const element = panel(t("My games"), list);
  let drawing = 0;

  function draw() {
    const mine = [...games.values()].filter(isUnfinishedAndMine).sort(byUrgency);
    const waiting = mine.filter(isMyTurn).length;
    fill(list, ...mine.map(gameLine));
    element.hidden = !mine.length;
    screen.dataset.title = waiting ? "● " + t("Your turn") + ` (${waiting})` : "";
    if (!signal.aborted) setTitle(screen.dataset.title);
  }

  // A connection starts with one event for each game, which are drawn together.
  function drawSoon() {
    drawing ||= setTimeout(() => {
      drawing = 0;
      draw();
    }, 50);
  }

  element.hidden = true;
  follow(
    {
      path: () => "/me/stream",
      onEvent(name, game) {
        if (name === "game") games.set(game.id, game);
        drawSoon();
      },
      onConnection(connected) {
        if (connected) games.clear();
        drawSoon();
      },
    },
    signal,
  ).catch(complain);
  return element;
}

/** Other people's tables: those with a seat to take, and those to watch. @param {AbortSignal} signal */
export async function publicGames(signal) {
  const others = me ? "&mine=false&invited=false" : "";
  const lists = [
    {
      title: t("Open tables"),
      none: t("Nobody is waiting just now. Open a table and invite a friend."),
      path: `/games?status=open&limit=30${others}`,
    },
    {
      title: t("Being played"),
      none: t("No public game is being played just now."),
      path: `/games?status=active&limit=8${others}`,
    },
  ].map((list) => ({ ...list, element: h("ul", "games") }));
  const refresh = () =>
    Promise.all(
      lists.map(async ({ path, none, element }) => {
        const { results } = await get(path);
        fill(element, ...results.map(gameLine), !results.length && h("li", "muted", none));
      }),
    );
  await refresh();
  if (!signal.aborted) {
    // A refresh that fails leaves the lists as they were until the next.
    const timer = setInterval(() => document.hidden || refresh().catch(() => {}), REFRESH_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  return lists.map(({ title, element }) => panel(title, element));
}

export async function finishedGames() {
  const list = h("ul", "games");
  const more = await paged(
    "/games?mine=true&status=finished&limit=5",
    (/** @type {Game[]} */ games) => list.append(...games.map(gameLine)),
  );
  return list.childElementCount ? panel(t("My finished games"), list, more) : null;
}

/** @param {Game} game */
function isInvitation(game) {
  return game.status === "open" && game.seats.some((seat) => me && seat.invited?.id === me.id);
}

/** @param {Game} game */
function isUnfinishedAndMine(game) {
  return isInvitation(game) || (!!game.you && (game.status === "open" || game.status === "active"));
}

/** @param {Game} a @param {Game} b */
function byUrgency(a, b) {
  /** @param {Game} game */
  const key = (game) =>
    isMyTurn(game) ? `0${game.deadline}` : `${isInvitation(game) ? 1 : 2}${game.created_at}`;
  return key(a) < key(b) ? -1 : 1;
}

/** @param {Game} game */
function gameLine(game) {
  const seated = game.seats.filter((seat) => seat.state !== "free");
  const others = seated.filter(({ seat }) => seat !== game.you?.seat);
  const place = game.you && game.result?.places[game.you.seat];
  const left = (Date.parse(game.deadline ?? "") - Date.parse(game.now)) / 1000;
  const note = place
    ? moment(game.created_at)
    : isMyTurn(game) && left > 120 && t("{time} left", { time: duration(left) });
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/play/${game.id}` },
      h(
        "div",
        {},
        h(
          "b",
          {},
          others.map(({ seat }) => seatName(game, seat)).join(", ") || t("Waiting for players"),
        ),
        h("small", {}, termsOf(game)),
        note && h("small", {}, note),
      ),
      isMyTurn(game) || isInvitation(game)
        ? h("span", "badge out", isMyTurn(game) ? t("Your turn") : t("Invited"))
        : h(
            "span",
            "badge",
            place
              ? term(PLACES, place)
              : game.status === "open"
                ? t("{n} of {all} seats", { n: seated.length, all: game.seats.length })
                : game.you
                  ? t("In play")
                  : t("Watch"),
          ),
    ),
  );
}
