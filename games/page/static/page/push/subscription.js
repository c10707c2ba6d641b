// This browser's push subscription, which belongs to the account that asked for it.

/** @import { Subscription } from "api" */
import { API, get, Problem, send } from "../base/api.js";
import { ASSETS } from "../base/assets.js";
import { t } from "../base/language.js";
import { credentials, me } from "../base/session.js";
import { preferences } from "../base/storage.js";

/** A browser that cannot reach its push service may never answer. */
const SUBSCRIBE_WITHIN_MS = 30_000;

/** Whose subscription has been looked at since the page was loaded. */
let checkedFor = "";
/**
 * What this page last told the service is on screen. Until then, an earlier page's word may stand.
 * @type {string | null}
 */
let told = null;

/** Not over plain HTTP, nor on an iPhone until the page is on its Home Screen. */
export function canPush() {
  return !!navigator.serviceWorker && "PushManager" in window && "Notification" in window;
}

export async function serviceWorker() {
  // An upgrade changes the URL, so the browser need not ask the server whether the script is new.
  await navigator.serviceWorker.register(ASSETS["service-worker.js"], {
    scope: "/",
    updateViaCache: "all",
  });
  return navigator.serviceWorker.ready;
}

/** @returns {(Subscription & {player: string}) | null} */
export function subscribedHere() {
  return JSON.parse(preferences.get("push") ?? "null");
}

/** Only in answer to a press, since it asks for permission. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Problem(403, { detail: blocked() });
  }
  await register(await browserSubscription());
}

export function blocked() {
  return t("This browser does not allow notifications from here. Allow them in its settings.");
}

export async function turnOff() {
  const here = subscribedHere();
  if (here && here.player === me?.id) await remove(here);
  // If the account has signed out, the push service now tells the server that this has gone.
  const { pushManager } = await serviceWorker();
  await (await pushManager.getSubscription())?.unsubscribe();
  preferences.set("push", null);
}

/** @param {Subscription} subscription */
export async function remove({ id }) {
  await send("DELETE", `/me/push/${id}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
}

/** Ends it once its account signs out, and renews one that has lapsed or has an old key. */
export async function keepSubscribed() {
  const here = subscribedHere();
  if (!here) return;
  if (here.player !== me?.id || Notification.permission !== "granted") return turnOff();
  if (checkedFor === here.player) return;
  checkedFor = here.player;
  const current = await browserSubscription();
  if (current.endpoint === here.endpoint) return;
  await register(current);
  await remove(here);
}

/**
 * So that this browser is pushed nothing about the page that its reader is looking at.
 * @param {string} path Empty for none.
 */
export async function tellOnScreen(path) {
  const here = subscribedHere();
  if (!here || here.player !== me?.id || (!path && told === "")) return;
  told = path;
  await fetch(`${API}/me/push/${here.id}`, {
    method: "PATCH",
    headers: { ...(await credentials()), "Content-Type": "application/json" },
    body: JSON.stringify({ on_screen: path }),
    // It must also get out of a tab that is closing.
    keepalive: true,
  });
}

/** @param {PushSubscription} subscription */
async function register(subscription) {
  const made = await send("POST", "/me/push", subscription.toJSON());
  preferences.set("push", JSON.stringify({ ...made, player: me?.id }));
}

/** The one that there is, if it has the service's present key. @returns {Promise<PushSubscription>} */
async function browserSubscription() {
  const { key } = await get("/push-key");
  const attempt = async () => {
    const { pushManager } = await serviceWorker();
    const subscribeWithKey = () =>
      pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    return subscribeWithKey().catch(async (error) => {
      if (error.name !== "InvalidStateError") throw error;
      await (await pushManager.getSubscription())?.unsubscribe();
      return subscribeWithKey();
    });
  };
  const late = new Promise((_, reject) => setTimeout(reject, SUBSCRIBE_WITHIN_MS));
  return Promise.race([attempt(), late]).catch(() => {
    const detail = t("This browser could not reach its push service. Private windows have none.");
    throw new Problem(409, { detail });
  });
}
