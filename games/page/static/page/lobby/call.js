// Calls a player back to a table whose clock is running, from whatever screen they are on.

/** @import { Game } from "api" */
import { send } from "../base/api.js";
import { byId, fill, h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { me, session } from "../base/session.js";
import { isPractice } from "../table/naming.js";
import { opponents } from "./game-line.js";

const LOOK_EVERY_MS = 8000;
/** Slower games can wait, and send notices. */
const FAST_TURN_SECONDS = 3600;

/** @type {Game[]} */
let waiting = [];

export function startCalls() {
  session.addEventListener("change", () => showCall(me ? waiting : []));
  setInterval(async () => {
    // The lobby hears at once, and a player at a table has no room for it.
    if (!me || document.hidden || document.querySelector(".lobby, .controls")) return;
    const turns = await send("GET", "/me/turns?limit=5").catch(() => null);
    if (turns) showCall(turns.results);
  }, LOOK_EVERY_MS);
}

/** @param {Game[]} games Those that wait for my move, the most pressing first. */
export function showCall(games) {
  waiting = games.filter(({ id }) => location.pathname !== `/play/${id}`);
  const game = waiting.find(
    (one) => one.clock.turn_seconds < FAST_TURN_SECONDS && !isPractice(one),
  );
  const label = game ? t("It is your move against {names}", { names: opponents(game) }) : "";
  const href = game && `/play/${game.id}`;
  const shown = byId("call").querySelector("a");
  if (shown?.pathname === href && shown?.textContent === label) return;
  fill(
    byId("call"),
    game && h("a", { class: "button primary", href }, h("span", {}, label), icon("forward")),
  );
}
