// Shows pushed notices, and opens their page. It handles no fetch and keeps no cache, so it can
// never serve an old page.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** A tab that the browser has frozen never answers. */
const ANSWER_WITHIN_MS = 1000;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json() ?? {})));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data.url));
});

/**
 * Every push is shown, as Safari ends a subscription after three that are not. The service sends
 * none about the page on screen, and one that was already on its way makes no sound.
 * @param {{title?: string, body?: string, url?: string, at?: string}} notice
 */
async function show({ title = "Tiến Lên", body, url = "/", at }) {
  const visible = (await tabs()).filter((tab) => tab.visibilityState === "visible");
  const onScreen = (await Promise.all(visible.map(pathOf))).includes(url);
  const options = {
    body,
    data: { url },
    // The latest news of a game takes the place of the last, and still makes a sound.
    tag: url,
    renotify: !onScreen,
    silent: onScreen || null,
    timestamp: at ? Date.parse(at) : Date.now(),
    icon: "/static/page/push/icon-192.png",
    badge: "/static/page/push/badge.png",
  };
  await worker.registration.showNotification(title, options);
}

/** The browser has ended or replaced its subscription. If this fails, the page's next visit mends it. */
async function subscribeAgain() {
  const { pushManager } = worker.registration;
  const { key } = await (await fetch("/api/v1/push-key")).json();
  const current = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const csrf = await worker.cookieStore.get("csrftoken");
  await fetch("/api/v1/me/push", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf?.value ?? "" },
    body: JSON.stringify(current),
  });
}

/** In the tab that has it, or else in another of the app's, or else in a new one. @param {string} url */
async function bringUp(url) {
  const open = await tabs();
  const paths = await Promise.all(open.map(pathOf));
  const tab = open[paths.indexOf(url)] ?? open.find((_, index) => paths[index]);
  try {
    // Loaded afresh, since the tab may have slept through an upgrade.
    if (tab) return await Promise.all([tab.focus(), tab.navigate(url)]);
  } catch {
    // It has closed meanwhile, or is not this worker's to steer.
  }
  return worker.clients.openWindow(url);
}

function tabs() {
  return worker.clients.matchAll({ type: "window", includeUncontrolled: true });
}

/**
 * Asked of the page, as `tab.url` may be the address that it was first loaded at.
 * @param {WindowClient} tab
 * @returns {Promise<string | null>}
 */
function pathOf(tab) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    tab.postMessage("path", [port2]);
    setTimeout(resolve, ANSWER_WITHIN_MS, null);
  });
}
