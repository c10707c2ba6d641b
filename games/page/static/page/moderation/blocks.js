// The players whom I have blocked, in Settings.

/** @import { BlockedPlayer } from "api" */
import { Problem, send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { field, form } from "../base/forms.js";
import { moment, t } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { button, paged, panel } from "../base/widgets.js";
import { playerName } from "../table/naming.js";
import { blockPath, unblock } from "./dialogs.js";

export function myBlocks() {
  const listed = h("div");

  async function draw() {
    const lines = h("ul", { class: "lines", "aria-label": t("Blocked players") });
    const more = await paged("/me/blocks", (/** @type {BlockedPlayer[]} */ players) =>
      lines.append(...players.map((player) => line(player, draw))),
    );
    fill(listed, lines, more);
  }

  const name = field(t("Player to block"), "username", { autocomplete: "off" });
  const adding = form([name], t("Block"), async ({ username }) => {
    await blockByName(username.trim());
    adding.reset();
    await draw();
  });
  draw().catch(toastError);
  const meaning = t(
    "They cannot invite you, offer you a rematch or join your tables, and you do not get their messages.",
  );
  return panel(t("Blocked players"), h("p", "muted", meaning), listed, adding);
}

/** @param {string} name */
async function blockByName(name) {
  const username = [t("No player is called {name}.", { name })];
  const unknown = new Problem(404, { errors: { username } });
  // No name starts so, and the browser would read ".." as a step in the path.
  if (!name || name.startsWith(".")) throw unknown;
  await send("PUT", blockPath(name)).catch((error) => {
    throw error.status === 404 ? unknown : error;
  });
}

/** @param {BlockedPlayer} player @param {() => unknown} onUnblocked */
function line(player, onUnblocked) {
  const since = h("small", {}, moment(player.since));
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, playerName(player)), since),
    button(t("Unblock"), () => unblock(player).then(onUnblocked)),
  );
}
