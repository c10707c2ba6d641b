import { startRouter } from "./base/router.js";
import { session } from "./base/session.js";
import { drawMasthead } from "./lobby/masthead.js";

session.addEventListener("change", drawMasthead);
startRouter();
