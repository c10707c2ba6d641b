// The page as an installed app, which may stay open for weeks.

import { byId } from "../base/dom.js";
import { session } from "../base/session.js";
import { canPush, keepSubscribed, serviceWorker, tellOnScreen } from "./subscription.js";

/** The service forgets what is on screen after 30 seconds. */
const TELL_EVERY_MS = 20_000;

export function startApp() {
  // The session is read for each new screen, and whenever the reader comes back to the tab.
  session.addEventListener("change", () => session.addEventListener("change", reloadIfOld), {
    once: true,
  });
  if (!canPush()) return;
  navigator.serviceWorker.onmessage = ({ ports }) => ports[0]?.postMessage(location.pathname);
  // Without a worker the page works as before, and turning notifications on says what is wrong.
  serviceWorker().catch(() => {});
  session.addEventListener("change", () => {
    keepSubscribed().catch(() => {});
    noteScreen();
  });
  document.addEventListener("visibilitychange", noteScreen);
  setInterval(() => document.hidden || noteScreen(), TELL_EVERY_MS);
}

function noteScreen() {
  const hasNotices = /^\/(play|tournaments)\/./.test(location.pathname);
  const path = hasNotices && !document.hidden ? location.pathname : "";
  Promise.all([tellOnScreen(path), closeWhatIsSeen()]).catch(() => {});
}

/** Unless that would lose what is in a dialog or a field. */
async function reloadIfOld() {
  const current = await fetch("/edition.json")
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  if (!current || current === JSON.parse(byId("edition").textContent)) return;
  const fields = document.querySelectorAll(
    /** @type {"input"} */ ("input:not([type=checkbox], [type=radio]), textarea"),
  );
  const typed = [...fields].some(({ value, defaultValue }) => value !== defaultValue);
  if (!typed && !document.querySelector("dialog[open], .secret input")) location.reload();
}

async function closeWhatIsSeen() {
  if (document.hidden) return;
  const worker = await serviceWorker();
  for (const shown of await worker.getNotifications({ tag: location.pathname })) shown.close();
}
