// Who another player is, and what I can do about them.

/** @import { Game, Player, Profile } from "api" */
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { plural, t } from "../base/language.js";
import { nameView } from "../base/names.js";
import { me } from "../base/session.js";
import { button, openDialog } from "../base/widgets.js";
import { profilePath, ratingNote } from "../players/rows.js";
import { playerName } from "../table/naming.js";
import { askToBlock, blockedIds, showReport, unblock } from "./dialogs.js";

/**
 * A player's name as a button, or for a visitor a link to their profile. False for a bot and me.
 * @param {Player | null} player
 * @param {Game} [game] Where I met them, for a report.
 */
export function playerMenu(player, game) {
  if (!player?.username || player.id === me?.id) return false;
  const name = nameView(playerName(player));
  if (!me) return h("a", { class: "player-menu", href: profilePath(player) }, name);
  const element = button(name, () => showPlayer(player, game));
  element.className = "player-menu";
  element.title = t("About {name}", { name: player.username });
  element.ariaLabel = playerName(player);
  element.ariaHasPopup = "dialog";
  return element;
}

/** @param {Player} player @param {Game} [game] */
async function showPlayer(player, game) {
  /** @type {[Profile, string[]]} */
  const [profile, blocks] = await Promise.all([get(profilePath(player)), blockedIds()]);
  /** @param {string} label @param {() => unknown} action */
  const choice = (label, action) =>
    button(label, () => {
      dialog.close();
      return action();
    });
  const played = plural("{n} game played", "{n} games played", { n: profile.games });
  const dialog = openDialog(
    playerName(player),
    h("p", "muted", `${ratingNote(profile)} · ${played}`),
    h(
      "div",
      "row",
      h("a", { class: "button primary", href: profilePath(player) }, t("Profile")),
      blocks.includes(player.id)
        ? choice(t("Unblock"), () => unblock(player))
        : choice(t("Block"), () => askToBlock(player)),
      choice(t("Report"), () => showReport(player, { game: game?.id })),
    ),
  );
}
