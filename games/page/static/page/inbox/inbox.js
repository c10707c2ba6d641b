// What has happened at my tables and tournaments, the latest first.

/** @import { Event, Game, Tournament } from "api" */
import { signedIn } from "../account/frame.js";
import { get } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { hearFeed } from "../base/feed.js";
import { moment, t, term } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { sheet } from "../base/widgets.js";
import { PLACES } from "../cards/terms.js";
import { opponents } from "../lobby/opponents.js";
import { headline, isNews, keyOf, pathOf } from "./news.js";
import { markRead, MOST_SHOWN, unread } from "./unread.js";

/** @type {import("../base/router.js").Screen} */
export async function inbox({ signal }) {
  signedIn();
  const list = h("ul", "games inbox");
  const empty = h("p", "muted", t("Nothing yet. Results, invitations and messages show here."));
  /** They keep their mark for this visit. @type {Set<string>} */
  const fresh = new Set();
  /** By `keyOf`. @type {Map<string, {event: Event, about: Promise<any>}>} */
  const news = new Map();

  /** @param {Event[]} events */
  async function add(events) {
    for (const event of latestOf([...events.filter(isNews), ...shown()])) {
      if (news.get(keyOf(event))?.event.id === event.id) continue;
      news.set(keyOf(event), { event, about: subjectOf(event) });
    }
    const lines = await Promise.all(
      latestOf(shown()).map(async (event) => ({
        event,
        about: await news.get(keyOf(event))?.about,
      })),
    );
    if (signal.aborted) return;
    for (const key of unread()) fresh.add(key);
    fill(list, ...lines.map(({ event, about }) => line(event, about, fresh.has(keyOf(event)))));
    empty.hidden = lines.length > 0;
    if (!document.hidden) markRead([...fresh]);
  }

  const shown = () => [...news.values()].map(({ event }) => event);
  hearFeed((name, event) => name === "notice" && add([event]).catch(toastError), signal);
  document.addEventListener("visibilitychange", () => add([]), { signal });
  await add((await get("/me/events?latest=true&limit=200")).results);
  return sheet(t("Inbox"), empty, list);
}

/** One for each `keyOf`. @param {Event[]} events */
function latestOf(events) {
  const byKey = new Map(events.sort((a, b) => a.id - b.id).map((one) => [keyOf(one), one]));
  return [...byKey.values()].sort((a, b) => b.id - a.id).slice(0, MOST_SHOWN);
}

/** Null if it cannot be read, as when it is private and no longer mine. @param {Event} event */
function subjectOf(event) {
  return get(event.game ? `/games/${event.game}` : pathOf(event)).catch(() => null);
}

/** @param {Event} event @param {Game | Tournament | null} about @param {boolean} isNew */
function line(event, about, isNew) {
  const game = about && "seats" in about ? about : null;
  const names = game && opponents(game);
  const place = event.type === "game_finished" && game?.you && game.result?.places[game.you.seat];
  const details = [
    place && term(PLACES, place),
    names && !event.player && t("With {names}", { names }),
    about && "name" in about && about.name,
  ].filter(Boolean);
  return h(
    "li",
    {},
    h(
      "a",
      { href: about ? pathOf(event) : "/" },
      h(
        "div",
        {},
        h("b", {}, headline(event, game)),
        details.length > 0 && h("small", {}, details.join(" · ")),
        h("small", {}, moment(event.at)),
      ),
      isNew && h("span", "badge out", t("New")),
    ),
  );
}
