// The lobby's lists of other people's tables, and of my finished games.

/** @import { Game } from "api" */
import { get } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { me } from "../base/session.js";
import { paged, panel } from "../base/widgets.js";
import { unseenResults } from "../inbox/unread.js";
import { isFree } from "../table/naming.js";
import { gameLine } from "./game-line.js";

const REFRESH_MS = 10_000;
/** The service lists a host's further tables last, and here they are left out. */
const SHARE_OF_A_HOST = 5;

/** Those with a seat to take, and those to watch. @param {AbortSignal} signal */
export async function publicGames(signal) {
  const others = me ? "&mine=false&invited=false" : "";
  const lists = [
    {
      title: t("Open tables"),
      none: t("Nobody is waiting just now. Open a table and invite a friend."),
      path: `/games?status=open&limit=50${others}`,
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
        /** @type {{results: Game[]}} */
        const { results } = await get(path);
        const games = fairShares(
          results.filter(({ status, seats }) => status !== "open" || seats.some(isFree)),
        );
        fill(
          element,
          ...games.map((game) => gameLine(game)),
          !games.length && h("li", "muted", none),
        );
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

/** @param {Game[]} games */
function fairShares(games) {
  return games.filter(
    ({ creator, tournament }, index) =>
      tournament ||
      games.slice(0, index).filter((game) => game.creator === creator).length < SHARE_OF_A_HOST,
  );
}

export function finishedGames() {
  const list = h("ul", "games");
  /** @type {Set<string>} */
  const listed = new Set();
  /** @param {Game[]} games */
  const lines = (games) =>
    games.filter(({ id }) => !listed.has(id) && listed.add(id)).map((game) => gameLine(game));
  const element = panel(t("My finished games"), list);
  return {
    element,
    async load() {
      const path = "/games?mine=true&order=finished&limit=5";
      element.append(await paged(path, (games) => list.append(...lines(games))));
      // However many have finished since. The inbox still has one that cannot be read now.
      const unseen = unseenResults().filter((id) => !listed.has(id));
      const older = await Promise.all(unseen.map((id) => get(`/games/${id}`).catch(() => [])));
      list.prepend(...lines(older.flat()));
      element.hidden = !listed.size;
    },
    /** One that has just ended goes on top, however long ago it began. @param {Game} game */
    add(game) {
      list.prepend(...lines([game]));
      element.hidden = false;
    },
  };
}
