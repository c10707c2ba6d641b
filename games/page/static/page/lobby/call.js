// Calls a player back to a fast game in play, from whatever screen or table they are at.

import { byId, fill, h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { setTitle } from "../base/messages.js";
import { cue } from "../table/cues.js";
import { isMyTurn, isPractice, isSlow } from "../table/naming.js";
import { opponents } from "./opponents.js";
import { startUnfinished, timedGames, watchUnfinished } from "./unfinished.js";

export function startCalls() {
  startUnfinished();
  watchUnfinished(showCall);
}

/** Slower games can wait, and send notices. */
function pressingGame() {
  const fast = timedGames().filter(
    (game) =>
      game.status === "active" &&
      !isSlow(game) &&
      !isPractice(game) &&
      location.pathname !== `/play/${game.id}`,
  );
  return fast.find(isMyTurn) ?? fast.at(0);
}

function showCall() {
  const game = pressingGame();
  const shown = byId("call").querySelector("a");
  if (!game) {
    if (shown) setTitle(screenTitle());
    return fill(byId("call"));
  }
  const [href, names] = [`/play/${game.id}`, opponents(game)];
  const label = isMyTurn(game)
    ? t("It is your move against {names}", { names })
    : t("Your game against {names} is in play", { names });
  // The lobby's own title counts my turns.
  if (!document.querySelector(".lobby"))
    setTitle(isMyTurn(game) ? "● " + t("Your turn") : screenTitle());
  if (shown?.pathname === href && shown.textContent === label) return;
  if (isMyTurn(game) || shown?.pathname !== href) cue("turn");
  const look = isMyTurn(game) ? "button primary" : "button";
  fill(byId("call"), h("a", { class: look, href }, h("span", {}, label), icon("forward")));
}

function screenTitle() {
  return byId("screen").firstElementChild?.getAttribute("data-title") ?? "";
}
