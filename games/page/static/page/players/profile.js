// A player's profile: their rating over time, our record against each other, and their games.

/** @import { Friend, Game, Profile, RatingStep, Versus } from "api" */
/** @import { Child } from "../base/dom.js" */
import { lineChart } from "../base/chart.js";
import { get, query } from "../base/api.js";
import { h } from "../base/dom.js";
import { language, moment, number, plural, signed, t, term } from "../base/language.js";
import { nameView } from "../base/names.js";
import { redraw } from "../base/router.js";
import { me } from "../base/session.js";
import { button, paged, panel } from "../base/widgets.js";
import { PLACES, RULE_SETS } from "../cards/terms.js";
import { askToBlock, blockedIds, showReport, unblock } from "../moderation/dialogs.js";
import { seatName } from "../table/naming.js";
import { friendshipButtons, onFriendNews } from "./friendship.js";
import { inviteButton } from "./invite.js";
import { portrait, profilePath, programBadge, ratingView } from "./rows.js";

/** @type {import("../base/router.js").Screen} */
export async function profile({ parts, signal }) {
  /** @type {Profile} */
  const player = await get(`/players/${encodeURIComponent(parts.username)}`);
  const [path, isMe] = [profilePath(player), player.id === me?.id];
  const viewer = isMe ? null : me;
  /** @type {[{results: RatingStep[]}, HTMLElement, Versus | null, {results: Friend[]} | null, string[] | null]} */
  const [steps, games, versus, friendship, blocks] = await Promise.all([
    get(`${path}/ratings?limit=200`),
    recentGames(player),
    viewer && get(`${profilePath(viewer)}/versus/${encodeURIComponent(parts.username)}`),
    viewer && get(`/me/friends${query({ player: player.id })}`),
    viewer && blockedIds(),
  ]);
  const [friend] = friendship?.results ?? [];
  const isBlocked = !!blocks?.includes(player.id);
  onFriendNews(redraw, signal);
  return h(
    "div",
    { class: "account stack profile", "data-title": player.username },
    h(
      "header",
      "profile-head",
      portrait(player, friend?.online),
      h(
        "div",
        {},
        h("h1", {}, nameView(player.username ?? "")),
        h("p", "row muted", programBadge(player), ...standing(player, friend)),
      ),
    ),
    !isMe &&
      !isBlocked &&
      h(
        "div",
        "row profile-actions",
        inviteButton(player, friend?.status === "asking" ? "" : "primary"),
        ...friendshipButtons(player, friend?.status, redraw),
      ),
    totals([
      [t("Rating"), ...(player.guest ? ["–"] : ratingView(player))],
      [t("Games"), number(player.games)],
      [t("Wins"), number(player.places[0])],
    ]),
    !player.guest && ratingPanel(steps.results.toReversed(), player),
    !!versus?.games && headToHead(versus),
    games,
    viewer &&
      h(
        "div",
        "row",
        isBlocked
          ? button(t("Unblock"), () => unblock(player).then(redraw), "quiet")
          : button(t("Block"), () => askToBlock(player, redraw), "quiet"),
        button(t("Report"), () => showReport(player), "quiet"),
      ),
  );
}

/** @param {Profile} player @param {Friend} [friend] */
function standing({ guest }, friend) {
  const statuses = {
    friend: t("Your friend"),
    asked: t("You asked to be friends"),
    asking: t("Wants to be your friend"),
  };
  return [
    guest && h("span", {}, t("Guest")),
    friend && h("span", {}, statuses[friend.status]),
    friend?.online && h("span", "gain", t("Online")),
  ];
}

/** @param {Child[][]} figures Each is a label and its value. */
function totals(figures) {
  const cells = figures.map(([label, ...value]) =>
    h("div", "panel", h("dt", "muted", label), h("dd", {}, ...value)),
  );
  return h("dl", "totals", ...cells);
}

/** @param {RatingStep[]} steps Oldest first. @param {Profile} player */
function ratingPanel(steps, { rated_games }) {
  if (!steps.length) {
    const none = rated_games
      ? t("The chart starts with the next rated game.")
      : t("No rated game yet.");
    return panel(t("Rating"), h("p", "muted", none));
  }
  const ratings = [steps[0].rating - steps[0].change, ...steps.map(({ rating }) => rating)];
  const summary = plural(
    "From {first} to {last} in the last rated game.",
    "From {first} to {last} in the last {n} rated games.",
    { first: ratings[0], last: ratings[steps.length], n: steps.length },
  );
  const days = [steps[0], steps[steps.length - 1]].map(({ day, at }) =>
    new Date(at ?? `${day}T12:00`).toLocaleDateString(language(), { dateStyle: "medium" }),
  );
  return panel(
    t("Rating"),
    h("figure", "chart", ...lineChart(ratings, summary, days)),
    h("p", { class: "muted", "aria-hidden": "true" }, summary),
  );
}

/** @param {Versus} versus Mine, against them. */
function headToHead({ games, ahead, behind, stakes }) {
  return panel(
    t("Head to head"),
    h(
      "div",
      "versus",
      h("p", {}, h("b", "gain", number(ahead)), h("small", {}, t("You were ahead"))),
      h("div", { class: "versus-bar", "--ahead": ahead / (ahead + behind || 1) }),
      h("p", {}, h("b", "loss", number(behind)), h("small", {}, t("They were ahead"))),
    ),
    h(
      "p",
      "muted",
      plural("{n} game together.", "{n} games together.", { n: games }),
      " ",
      t("Your stakes against them: {stakes}.", { stakes: signed(stakes) }),
    ),
  );
}

/** @param {Profile} player */
async function recentGames(player) {
  const list = h("ul", "games");
  const more = await paged(
    `/games${query({ player: player.id, order: "finished", limit: "5" })}`,
    (/** @type {Game[]} */ games) => list.append(...games.map((game) => gameRow(game, player))),
  );
  const none = h("p", "muted", t("No finished game that you may see."));
  return panel(t("Recent games"), list.childElementCount ? list : none, more);
}

/** From this player's side, where the lobby's lines are from the reader's. @param {Game} game @param {Profile} player */
function gameRow(game, player) {
  const own = game.seats.find((seat) => seat.player?.id === player.id);
  const others = game.seats.filter((seat) => seat !== own).map(({ seat }) => seatName(game, seat));
  const change = own?.rating_change;
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/play/${game.id}`, class: "played" },
      h("span", `medal place-${own?.place}`, term(PLACES, own?.place ?? "")),
      h(
        "div",
        {},
        h("b", {}, ...others.map((name) => h("div", {}, nameView(name)))),
        h("small", {}, term(RULE_SETS, game.ruleset)),
        h("small", {}, moment(game.finished_at ?? game.created_at)),
      ),
      !!change && h("b", change > 0 ? "gain" : "loss", signed(change)),
    ),
  );
}
