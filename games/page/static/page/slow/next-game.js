/** @import { Game } from "api" */
/** @import { LiveGame } from "../table/live-game.js" */
import { get } from "../base/api.js";
import { fill, h, unseen } from "../base/dom.js";
import { plural } from "../base/language.js";
import { isMyTurn, isSlow } from "../table/naming.js";

const MOST_COUNTED = 10;

/**
 * Once this slow game no longer waits for me, a link to the most pressing one that does.
 * @param {LiveGame} live
 * @param {string} label
 */
export function nextGameLink(live, label) {
  if (!live.game.you || !isSlow(live.game)) return false;
  const element = h("a", { class: "button primary next-game", hidden: true });
  let lookedAt = 0;

  async function look() {
    const { id, version } = live.game;
    lookedAt = version;
    element.hidden ||= isMyTurn(live.game);
    if (isMyTurn(live.game) || document.hidden) return;
    /** @type {{results: Game[], next: string | null} | null} */
    const turns = await get(`/me/turns?limit=${MOST_COUNTED}`).catch(() => null);
    if (!turns || lookedAt !== version) return;
    const others = turns.results.filter((game) => game.id !== id);
    const n = others.length;
    element.hidden = !n;
    if (!n) return;
    element.href = `/play/${others[0].id}`;
    fill(
      element,
      label,
      h("span", { class: "badge", "aria-hidden": "true" }, `${n}${turns.next ? "+" : ""}`),
      unseen(plural("{n} game waits for you", "{n} games wait for you", { n })),
    );
  }

  live.addEventListener("change", () => lookedAt === live.game.version || look());
  document.addEventListener("visibilitychange", look, { signal: live.signal });
  look();
  return element;
}
