// Who another player is, and what I can do about them.

/** @import { Game, Player, Profile } from "api" */
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { plural, t } from "../base/language.js";
import { nameView } from "../base/names.js";
import { me } from "../base/session.js";
import { button, openDialog } from "../base/widgets.js";
import { playerName } from "../table/naming.js";
import { askToBlock, blockedIds, showReport, unblock } from "./dialogs.js";

/**
 * A player's name as a button. False for a bot, for me, and for a visitor who is not signed in.
 * @param {Player | null} player
 * @param {Game} [game] Where I met them, for a report.
 */
export function playerMenu(player, game) {
  if (!me || !player?.username || player.id === me.id) return false;
  const element = button(nameView(player.username), () => showPlayer(player, game));
  element.className = "player-menu";
  element.title = t("Block or report {name}", { name: player.username });
  element.ariaLabel = player.username;
  element.ariaHasPopup = "dialog";
  return element;
}

/** @param {Player} player @param {Game} [game] */
async function showPlayer(player, game) {
  /** @type {[Profile, string[]]} */
  const [profile, blocks] = await Promise.all([
    get(`/players/${encodeURIComponent(playerName(player))}`),
    blockedIds(),
  ]);
  /** @param {string} label @param {() => unknown} action */
  const choice = (label, action) =>
    button(label, () => {
      dialog.close();
      return action();
    });
  const dialog = openDialog(
    playerName(player),
    h("p", "muted", standing(profile)),
    h(
      "div",
      "row",
      blocks.includes(player.id)
        ? choice(t("Unblock"), () => unblock(player))
        : choice(t("Block"), () => askToBlock(player)),
      choice(t("Report"), () => showReport(player, { game: game?.id })),
    ),
  );
}

/** @param {Profile} profile */
function standing({ guest, rating, provisional, games }) {
  const rated = provisional
    ? t("Rating {n}, provisional", { n: rating })
    : t("Rating {n}", { n: rating });
  const played = plural("{n} game played", "{n} games played", { n: games });
  return [guest ? t("Guest") : rated, played].join(" · ");
}
