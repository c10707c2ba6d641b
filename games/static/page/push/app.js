// The page as an installed app, which may stay open for weeks.

import { part } from "../base/dom.js";
import { session } from "../base/session.js";
import { canPush, keepSubscribed, serviceWorker } from "./subscription.js";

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
    Promise.all([keepSubscribed(), closeWhatIsSeen()]).catch(() => {});
  });
}

/** Unless that would lose what is in a dialog or a field. */
async function reloadIfOld() {
  const current = await fetch("/edition.json")
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  if (!current || current === JSON.parse(part("edition").textContent)) return;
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
