// Blocking and reporting a player, from wherever they are met.

/** @import { Player } from "api" */
import { get, post, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { form, labelled } from "../base/forms.js";
import { t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { me } from "../base/session.js";
import { thisTab } from "../base/storage.js";
import { confirmThen, openDialog } from "../base/widgets.js";
import { playerName } from "../table/naming.js";

/** Fires "change" when I block or unblock someone in a dialog. */
export const blocking = new EventTarget();

/** Of the latest 200, which is enough to choose what to offer. @returns {Promise<string[]>} */
export async function blockedIds() {
  const { results } = await get("/me/blocks?limit=200");
  return results.map((/** @type {Player} */ { id }) => id);
}

/** @param {string} name */
export function blockPath(name) {
  return `/me/blocks/${encodeURIComponent(name)}`;
}

/** @param {Player} player @param {() => unknown} [onBlocked] */
export function askToBlock(player, onBlocked) {
  const name = playerName(player);
  const warning = t(
    "{name} will not be able to invite you or join your tables, and you will not get their messages. They get no notice, but may guess it when they are turned away. You can undo this in Settings.",
    { name },
  );
  confirmThen(t("Block"), warning, async () => {
    await send("PUT", blockPath(player.username ?? ""));
    blocking.dispatchEvent(new Event("change"));
    toast(t("{name} is blocked.", { name }));
    await onBlocked?.();
  });
}

/** @param {Player} player */
export async function unblock(player) {
  const name = playerName(player);
  await send("DELETE", blockPath(player.username ?? ""));
  blocking.dispatchEvent(new Event("change"));
  toast(t("{name} is no longer blocked.", { name }));
}

/** @param {Player} player @param {{game?: string, message?: number, sheet?: string, club?: string, invite_code?: string}} about */
export function showReport(player, about = {}) {
  const draft = `report.${me?.id}.${player.id}`;
  const reason = h("textarea", { name: "reason", required: true, rows: 4 }, thisTab.get(draft));
  reason.addEventListener("input", () => thisTab.set(draft, reason.value));
  const dialog = openDialog(
    t("Report {name}", { name: playerName(player) }),
    h("p", "muted", t("Only the operators read a report.")),
    form([labelled(t("What happened?"), reason)], t("Send the report"), async (values) => {
      const report = { player: player.id, ...about, ...values };
      await post("/reports", report).catch((error) => {
        // One of us has left the waiting room since.
        if (error.errors?.game) return post("/reports", { ...report, game: null });
        throw error;
      });
      thisTab.set(draft, null);
      dialog.close();
      toast(t("Thank you. The operators have your report."));
    }),
  );
  dialog.classList.add("lasting", "standalone");
}
