import { startFeed } from "./base/feed.js";
import { loadedLater } from "./base/more.js";
import { startRouter } from "./base/router.js";
import { session } from "./base/session.js";
import { startTabs } from "./base/tabs.js";
import { startUnread } from "./inbox/unread.js";
import { startCalls } from "./lobby/call.js";
import { drawMasthead } from "./lobby/masthead.js";
import { startApp } from "./push/app.js";

/**
 * Called by the last line of the bundle, with the screens that games/page/screens.py lists.
 * @param {Record<string, import("./base/router.js").Screen | null>} screens Null for one in more.js.
 */
export function start(screens) {
  session.addEventListener("change", drawMasthead);
  startApp();
  startTabs();
  startFeed();
  startUnread();
  startCalls();
  const all = Object.entries(screens).map(([route, screen]) => [
    route,
    screen ?? loadedLater(route),
  ]);
  startRouter(Object.fromEntries(all));
}
