// The buttons that ask for a friendship, answer a request, and end either.

/** @import { Friend, Player } from "api" */
import { send } from "../base/api.js";
import { hearFeed } from "../base/feed.js";
import { t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { ensureAccount } from "../base/session.js";
import { button, confirmThen } from "../base/widgets.js";

/**
 * @param {Player} player
 * @param {Friend["status"] | undefined} status
 * @param {() => unknown} onChange
 */
export function friendshipButtons(player, status, onChange) {
  const name = player.username ?? "";
  const path = `/me/friends/${encodeURIComponent(name)}`;
  const add = async () => {
    await ensureAccount();
    const isFriend = (await send("PUT", path)).status === "friend";
    toast(isFriend ? t("{name} is now your friend.", { name }) : t("Your request is sent."));
    await onChange();
  };
  const remove = () => send("DELETE", path).then(onChange);
  if (!status) return [button(t("Add friend"), add)];
  if (status === "asked") return [button(t("Withdraw request"), remove)];
  if (status === "asking")
    return [button(t("Accept request"), add, "primary"), button(t("Decline"), remove)];
  const warning = t("You and {name} will no longer see when the other is online.", { name });
  return [button(t("Remove friend"), () => confirmThen(t("Remove friend"), warning, remove))];
}

/** When another player asks or accepts. @param {() => unknown} act @param {AbortSignal} signal */
export function onFriendNews(act, signal) {
  hearFeed((name, event) => name === "notice" && event.type.startsWith("friend_") && act(), signal);
}
