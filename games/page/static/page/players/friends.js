// My friends, the requests that wait, and a search for more.

/** @import { Friend, Profile } from "api" */
import { API, get, query } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { labelled } from "../base/forms.js";
import { language, t } from "../base/language.js";
import { explain } from "../base/messages.js";
import { me } from "../base/session.js";
import { copyable, panel } from "../base/widgets.js";
import { friendshipButtons, onFriendNews } from "./friendship.js";
import { inviteButton } from "./invite.js";
import { playerLink, playerRow, portrait, profilePath, ratingNote } from "./rows.js";

const TYPING_MS = 250;
const MOST_FOUND = 20;
const MOST_REQUESTS = 50;

/** @type {import("../base/router.js").Screen} */
export async function friends({ signal }) {
  const lists = h("div", "stack");
  /** @type {Friend[]} */
  let mine = [];
  const search = searchPanel((player) => {
    const status = mine.find((each) => each.player.id === player.id)?.status;
    if (status === "friend") return [inviteButton(player)];
    return player.id === me?.id ? [] : friendshipButtons(player, status, refresh);
  });

  async function refresh() {
    mine = me ? await loadFriends() : [];
    /** @param {string} title @param {Friend["status"]} status */
    const section = (title, status) => {
      const rows = mine.filter((each) => each.status === status).map(friendRow);
      return rows.length > 0 && panel(title, h("ul", "players", ...rows));
    };
    fill(
      lists,
      section(t("Want to be your friend"), "asking"),
      section(t("My friends"), "friend") ||
        panel(t("My friends"), h("p", "muted", t("None yet. Friends see when you are online."))),
      section(t("Waiting for an answer"), "asked"),
      me && panel(t("My profile"), ...sharing(me)),
    );
    search.draw();
  }

  /** @param {Friend} friend */
  function friendRow({ player, status, online }) {
    return playerRow(
      portrait(player, online),
      [playerLink(player), online && h("small", "gain", t("Online"))],
      ...(status === "friend"
        ? [inviteButton(player)]
        : friendshipButtons(player, status, refresh)),
    );
  }

  await refresh();
  onFriendNews(() => refresh().catch(() => {}), signal);
  return h(
    "div",
    { class: "account stack", "data-title": t("Friends") },
    h("h1", {}, t("Friends")),
    search.element,
    lists,
  );
}

/** Those who are online first, and then by name. Of those who ask me, only the latest. */
async function loadFriends() {
  const lists = await Promise.all([
    get(`/me/friends?status=asking&limit=${MOST_REQUESTS}`).then((page) => page.results),
    loadAll("/me/friends?status=friend&limit=200"),
    loadAll("/me/friends?status=asked&limit=200"),
  ]);
  const byName = new Intl.Collator(language()).compare;
  return /** @type {Friend[]} */ (lists.flat()).sort(
    (a, b) =>
      Number(b.online) - Number(a.online) ||
      byName(a.player.username ?? "", b.player.username ?? ""),
  );
}

/** @param {string} path @returns {Promise<Friend[]>} */
async function loadAll(path) {
  const { results, next } = await get(path);
  return next ? [...results, ...(await loadAll(next.split(API).at(-1)))] : results;
}

/** @param {import("api").Me} account */
function sharing(account) {
  return [
    h("p", "muted", t("Someone who cannot find you by name can add you from this link.")),
    copyable(t("Link to my profile"), location.origin + profilePath(account)),
    h("a", { href: profilePath(account) }, t("See my profile")),
  ];
}

/** @param {(player: Profile) => HTMLElement[]} actionsFor */
function searchPanel(actionsFor) {
  const input = h("input", {
    name: "q",
    type: "search",
    maxlength: 32,
    autocapitalize: "none",
    autocomplete: "off",
  });
  const [list, note] = [h("ul", "players"), h("p", { class: "muted", role: "status" })];
  /** @type {Profile[]} */
  let found = [];
  let typing = 0;

  function draw() {
    const rows = found.map((player) =>
      playerRow(
        portrait(player),
        [playerLink(player), h("small", {}, ratingNote(player))],
        ...actionsFor(player),
      ),
    );
    fill(list, ...rows);
    list.hidden = !rows.length;
  }

  async function search() {
    const typed = input.value;
    const outcome = await find(typed.trim()).catch(explain);
    if (typed !== input.value) return;
    found = Array.isArray(outcome) ? outcome : [];
    const none = t("Nobody found. A player who is not listed is found only by their whole name.");
    fill(note, Array.isArray(outcome) ? typed.trim() && !found.length && none : outcome);
    draw();
  }

  input.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(search, TYPING_MS);
  });
  const element = h("section", "panel finder", labelled(t("Find a player"), input), list, note);
  return { element, draw };
}

/** Whoever has just this name comes first, listed or not. @param {string} q @returns {Promise<Profile[]>} */
async function find(q) {
  if (!q) return [];
  const [exact, { results }] = await Promise.all([
    // A name cannot start with a dot, and dots alone would be another path.
    q.startsWith(".") ? null : get(`/players/${encodeURIComponent(q)}`).catch(() => null),
    get(`/players${query({ q })}&limit=${MOST_FOUND}`),
  ]);
  const others = results.filter((/** @type {Profile} */ { id }) => id !== exact?.id);
  return exact ? [exact, ...others] : others;
}
