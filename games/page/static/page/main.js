import { startRouter } from "./base/router.js";
import { session } from "./base/session.js";
import { startCalls } from "./lobby/call.js";
import { drawMasthead } from "./lobby/masthead.js";
import { startApp } from "./push/app.js";

/**
 * Called by the last line of the bundle, with the screens that games/page/screens.py lists.
 * @param {Record<string, import("./base/router.js").Screen>} screens
 */
export function start(screens) {
  session.addEventListener("change", drawMasthead);
  startApp();
  startCalls();
  startRouter(screens);
}
