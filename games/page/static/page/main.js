import { startRouter } from "./base/router.js";
import { session } from "./base/session.js";
import { startCalls } from "./lobby/call.js";
import { drawMasthead } from "./lobby/masthead.js";
import { startApp } from "./push/app.js";

session.addEventListener("change", drawMasthead);
startApp();
startCalls();
startRouter();
