// Turning notifications on and off, and the time zone that they and mails are written in.

/** @import { Game, Me, Subscription } from "api" */
import { get, send } from "../base/api.js";
import { h, icon, unseen } from "../base/dom.js";
import { labelled, select } from "../base/forms.js";
import { language, moment, t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { redraw } from "../base/router.js";
import { me } from "../base/session.js";
import { preferences } from "../base/storage.js";
import { button, panel } from "../base/widgets.js";
import { isSlow } from "../table/naming.js";
import { blocked, canPush, remove, subscribedHere, turnOff, turnOn } from "./subscription.js";

/** For the account's settings. */
export async function pushPanel() {
  /** @type {{results: Subscription[]}} */
  const { results } = await get("/me/push");
  const others = results.filter(({ id }) => id !== subscribedHere()?.id);
  return panel(
    t("Notifications"),
    ...thisDevice(others.length < results.length),
    others.length > 0 && h("ul", "lines", ...others.map(otherDevice)),
  );
}

/** @param {boolean} on */
function thisDevice(on) {
  if (!canPush()) {
    const advice = t(
      "This browser cannot show notifications from here. On an iPhone or iPad, add this page to the Home Screen, and open it from there.",
    );
    return [h("p", "muted", advice)];
  }
  if (Notification.permission === "denied") return [h("p", "muted", blocked())];
  const about = on
    ? h("p", "gain", t("This device is notified of invitations, turns and results."))
    : h("p", "muted", t("Hear of invitations, turns and results while this page is closed."));
  const change = on
    ? button(t("Turn notifications off"), () => turnOff().then(redraw))
    : button(t("Notify me"), () => startNotifying().then(redraw), "primary");
  return [about, h("div", "row", change)];
}

/** @param {Subscription} subscription */
function otherDevice(subscription) {
  const about = `${new URL(subscription.endpoint).host} · ${moment(subscription.created_at)}`;
  return h(
    "li",
    {},
    h("div", {}, h("b", {}, t("Another device")), h("small", {}, about)),
    button(t("Remove"), () => remove(subscription).then(redraw)),
  );
}

/**
 * For a player who waits in a slow game. The browser's own question, which cannot be asked twice,
 * follows only a yes.
 * @param {Game} game
 */
export function pushOffer(game) {
  const id = me?.id;
  if (!id || !game.you || !isSlow(game) || preferences.get("push declined") === id) return false;
  if (!canPush() || Notification.permission === "denied" || subscribedHere()) return false;
  const accept = async () => {
    await startNotifying();
    element.remove();
  };
  const decline = () => {
    preferences.set("push declined", id);
    element.remove();
    toast(t("You can turn notifications on in your account’s settings."));
  };
  const element = h(
    "div",
    "notice row push-offer",
    h("p", {}, t("Be told when it is your turn?")),
    button(t("Notify me"), accept),
    button([icon("close"), unseen(t("No thanks"))], decline, "quiet"),
  );
  return element;
}

async function startNotifying() {
  await turnOn();
  await wordAsHere();
  toast(t("Notifications are on."));
}

/** Has mails and notifications read as this page does. If that fails, the settings can do it. */
export async function wordAsHere() {
  // UTC is what an account has until it chooses.
  const chosen = me && me.time_zone !== "UTC";
  const changes = { language: language(), time_zone: chosen ? undefined : deviceZone() };
  await send("PATCH", "/me", changes).catch(() => {});
}

/** For a form that changes the account. @param {Me} account */
export function timeZoneField({ time_zone }) {
  const zones = new Set([time_zone, deviceZone(), "UTC", ...Intl.supportedValuesOf("timeZone")]);
  const choice = select(
    "time_zone",
    [...zones].map((zone) => [zone, zone.replaceAll("_", " ")]),
    time_zone,
  );
  return labelled(t("Time zone of mails and notifications"), choice);
}

function deviceZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}
