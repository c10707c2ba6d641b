// Blocking and reporting a player, from wherever they are met.

/** @import { Player } from "api" */
import { post, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { form, labelled } from "../base/forms.js";
import { t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { confirmThen, openDialog } from "../base/widgets.js";
import { playerName } from "../table/naming.js";

/** @param {string} name */
export function blockPath(name) {
  return `/me/blocks/${encodeURIComponent(name)}`;
}

/** @param {Player} player @param {() => unknown} [onBlocked] */
export function askToBlock(player, onBlocked) {
  const name = playerName(player);
  const warning = t(
    "{name} will not be able to invite you or join your tables, and you will not get their messages. They are not told. You can undo this in Settings.",
    { name },
  );
  confirmThen(t("Block"), warning, async () => {
    await send("PUT", blockPath(name));
    toast(t("{name} is blocked.", { name }));
    await onBlocked?.();
  });
}

/** @param {Player} player */
export async function unblock(player) {
  const name = playerName(player);
  await send("DELETE", blockPath(name));
  toast(t("{name} is no longer blocked.", { name }));
}

/** @param {Player} player @param {{game?: string, message?: number}} about */
export function showReport(player, about = {}) {
  const reason = h("textarea", { name: "reason", required: true, rows: 4 });
  const dialog = openDialog(
    t("Report {name}", { name: playerName(player) }),
    h("p", "muted", t("Only the operators read a report.")),
    form([labelled(t("What happened?"), reason)], t("Send the report"), async (values) => {
      await post("/reports", { player: player.id, ...about, ...values });
      dialog.close();
      toast(t("Thank you. The operators have your report."));
    }),
  );
}
