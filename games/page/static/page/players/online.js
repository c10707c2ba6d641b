// The lobby's list of my friends who are online.

/** @import { Friend } from "api" */
import { get } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { t } from "../base/language.js";
import { panel } from "../base/widgets.js";
import { inviteButton } from "./invite.js";
import { playerLink, playerRow, portrait } from "./rows.js";

const REFRESH_MS = 30_000;

/** It is hidden while none is. @param {AbortSignal} signal */
export async function onlineFriends(signal) {
  const list = h("ul", "players");
  const element = panel(t("Friends online"), list);
  let shown = "";
  async function refresh() {
    /** @type {{results: Friend[]}} */
    const { results } = await get("/me/friends?online=true&limit=12");
    element.hidden = !results.length;
    // Drawing the same list again would take the focus from its buttons.
    if (shown === (shown = JSON.stringify(results))) return;
    const rows = results.map(({ player }) =>
      playerRow(portrait(player, true), [playerLink(player)], inviteButton(player)),
    );
    fill(list, ...rows);
  }
  await refresh();
  if (!signal.aborted) {
    const timer = setInterval(() => document.hidden || refresh().catch(() => {}), REFRESH_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  return element;
}
