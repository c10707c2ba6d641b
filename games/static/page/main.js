import { confirmEmail, forgotPassword, resetPassword, signIn, signUp } from "./account/access.js";
import { programs } from "./account/programs.js";
import { settings } from "./account/settings.js";
import { statement } from "./account/statement.js";
import { startRouter } from "./base/router.js";
import { session } from "./base/session.js";
import { leaderboard } from "./lobby/leaderboard.js";
import { lobby } from "./lobby/lobby.js";
import { drawMasthead } from "./lobby/masthead.js";
import { newTable } from "./lobby/new-table.js";
import { replay } from "./table/replay.js";
import { table } from "./table/table.js";

session.addEventListener("change", drawMasthead);

// games/page/urls.py serves the page at each of these.
startRouter({
  "/": lobby,
  "/new": newTable,
  "/play/{id}": table,
  "/replay/{id}": replay,
  "/leaderboard": leaderboard,
  "/sign-up": signUp,
  "/sign-in": signIn,
  "/forgot-password": forgotPassword,
  "/reset-password": resetPassword,
  "/confirm-email": confirmEmail,
  "/account": statement,
  "/account/settings": settings,
  "/account/programs": programs,
});
