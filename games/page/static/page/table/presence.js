// Tells the service when the page is closed, so that no cards are dealt to a player who has gone.

import { API } from "../base/api.js";
import { credentials, me } from "../base/session.js";

/** Kept ready, as a page that is closing cannot wait for anything. @type {Record<string, string>} */
let headers = {};

function sayGone() {
  if (!me) return;
  // If this is lost, presence runs out by itself within half a minute.
  fetch(`${API}/me/presence`, { method: "DELETE", headers, keepalive: true }).catch(() => {});
}

/** Call it once the reader waits for a fast game. Another open tab soon makes them present again. */
export function sayWhenGone() {
  credentials().then(
    (current) => {
      headers = current;
      window.addEventListener("pagehide", sayGone);
    },
    () => {},
  );
}
