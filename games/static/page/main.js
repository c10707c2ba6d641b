import { startRouter } from "./base/router.js";
import { session } from "./base/session.js";
import { startCalls } from "./lobby/call.js";
import { drawMasthead } from "./lobby/masthead.js";

session.addEventListener("change", drawMasthead);
startCalls();
startRouter();
