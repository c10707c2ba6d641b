/** @import { LiveGame } from "../table/live-game.js" */
import { fill, h, unseen } from "../base/dom.js";
import { plural } from "../base/language.js";
import { myTurns, watchUnfinished } from "../lobby/unfinished.js";
import { isMyTurn, isSlow } from "../table/naming.js";

/**
 * Once this slow game no longer waits for me, a link to the most pressing one that does.
 * @param {LiveGame} live
 * @param {string} label
 */
export function nextGameLink(live, label) {
  if (!live.game.you || !isSlow(live.game)) return false;
  const element = h("a", "button primary next-game");

  function draw() {
    const others = myTurns().filter(({ id }) => id !== live.game.id);
    const n = others.length;
    element.hidden = !n || isMyTurn(live.game);
    if (!n) return;
    element.href = `/play/${others[0].id}`;
    fill(
      element,
      label,
      h("span", { class: "badge", "aria-hidden": "true" }, String(n)),
      unseen(plural("{n} game waits for you", "{n} games wait for you", { n })),
    );
  }

  live.addEventListener("change", draw);
  watchUnfinished(draw, live.signal);
  return element;
}
