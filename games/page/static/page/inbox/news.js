// The events that a person wants to hear of, and their words.

/** @import { Event, Game } from "api" */
import { t } from "../base/language.js";
import { profilePath } from "../players/rows.js";
import { playerName } from "../table/naming.js";

/** By type. @type {Record<string, (about: {name: string, expired: boolean}) => string>} */
const HEADLINES = {
  invited: ({ name }) => t("{name} invites you to a game", { name }),
  invitation_declined: ({ name }) => t("{name} declined your invitation", { name }),
  invitation_withdrawn: ({ name }) => t("{name} took back an invitation", { name }),
  seat_lost: () => t("You no longer have your seat"),
  message: ({ name }) => t("{name} wrote at your table", { name }),
  game_finished: () => t("Your game has finished"),
  game_cancelled: ({ expired }) =>
    expired ? t("Your table expired") : t("Your game was cancelled"),
  place_offered: ({ name }) => t("{name} offers you a place in a tournament", { name }),
  entry_removed: () => t("You were removed from a tournament"),
  tournament_changed: () => t("Your tournament was changed"),
  tournament_not_repeated: () => t("Your tournament no longer repeats"),
  entrant_awaited: () => t("A tournament waits for you to start"),
  holiday_limit: () => t("Your holiday outlasts a tournament’s wait"),
  tournament_started: () => t("Your tournament has started"),
  tournament_finished: () => t("Your tournament has finished"),
  tournament_cancelled: () => t("Your tournament was cancelled"),
  friend_request: ({ name }) => t("{name} wants to be your friend", { name }),
  friend_accepted: ({ name }) => t("{name} accepted your friend request", { name }),
  club_joined: ({ name }) => t("{name} joined your club", { name }),
  club_role_changed: () => t("Your role in a club has changed"),
  club_removed: ({ name }) => t("{name} removed you from a club", { name }),
  sheet_named: ({ name }) => t("{name} put you on a score sheet", { name }),
  sheet_disowned: ({ name }) => t("{name} disowned your score sheet", { name }),
  club_deleted: () => t("A club of yours was deleted"),
};

/** @param {Event} event */
export function isNews(event) {
  return Object.hasOwn(HEADLINES, event.type);
}

/** @param {Event} event @param {Game | null} game */
export function headline({ type, at, player }, game) {
  const expired = !!game?.expires_at && game.expires_at <= at;
  return HEADLINES[type]({ name: player ? playerName(player) : "", expired });
}

/** The screen of what it is about. @param {Event} event */
export function pathOf({ type, player, game, tournament, club, sheet }) {
  if (sheet) return `/sheets/${sheet}`;
  if (player && type.startsWith("friend_")) return profilePath(player);
  if (club) return `/clubs/${club}`;
  return game ? `/play/${game}` : `/tournaments/${tournament}`;
}

/** Later news of the same kind about the same thing replaces it. @param {Event} event */
export function keyOf(event) {
  const kind = event.type === "invitation_withdrawn" ? "invited" : event.type;
  return `${kind} ${pathOf(event)}`;
}
