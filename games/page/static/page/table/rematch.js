/** @import { Game, PlayRuling } from "api" */
import { get, isNotFound, post, randomText } from "../base/api.js";
import { h } from "../base/dom.js";
import { followMyGames } from "../base/feed.js";
import { t } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { go } from "../base/router.js";
import { button } from "../base/widgets.js";
import { isInvitation, seatName } from "./naming.js";

/** Asks for a rematch, or answers another player's asking. @param {import("./live-game.js").LiveGame} live */
export function rematchView({ game, path, signal }) {
  /** @type {Game | null} */
  let next = null;
  const news = h("p", { role: "status" });
  const onward = h("a", { class: "button primary large", hidden: true }, t("Next game"));
  const ask = button(
    t("Rematch"),
    async () => {
      const opened = await post(`${path}/rematch`, { client_seed: randomText() }).catch((error) => {
        // A block may have been made since this screen was drawn.
        mayOffer();
        throw error;
      });
      await go(`/play/${opened.id}`, { game: opened });
    },
    "primary large",
  );
  const decline = button(
    t("Decline"),
    async () => show(await post(`/games/${next?.id}/leave`)),
    "large",
  );
  const withPeople = !!game.you && game.seats.filter((seat) => seat.player).length > 1;
  /** Why I cannot offer one. */
  let obstacle = "";
  ask.hidden = !game.you || withPeople;
  decline.hidden = true;

  function leftOut() {
    news.textContent = t("The rematch no longer keeps a seat for you.");
    ask.hidden = decline.hidden = onward.hidden = true;
  }

  /** @param {Game} rematch */
  function show(rematch) {
    if (rematch.id === next?.id && rematch.version < next.version) return;
    next = rematch;
    const cancelled = rematch.status === "cancelled";
    const asked = isInvitation(rematch);
    if (game.you && !rematch.you && !asked && !cancelled) return leftOut();
    const asker = rematch.seats.findIndex((seat) => seat.player?.id === rematch.creator);
    news.textContent = asked
      ? t("{name} asks for a rematch.", { name: seatName(rematch, asker) })
      : cancelled
        ? [t("The rematch was called off."), obstacle].join(" ").trim()
        : "";
    ask.hidden = !game.you || !(asked || (cancelled && !obstacle));
    ask.textContent = asked ? t("Accept the rematch") : t("Rematch");
    decline.hidden = !asked;
    onward.hidden = asked || cancelled;
    onward.href = `/play/${rematch.id}`;
  }

  async function mayOffer() {
    /** Without an answer the offer is shown, and the API refuses it if it must. @type {PlayRuling | null} */
    const ruling = await get(`${path}/rematch`).catch(() => null);
    obstacle = ruling?.detail ?? "";
    if (next) return show(next);
    if (game.rematch) return;
    news.textContent = obstacle;
    ask.hidden = !!obstacle;
  }

  /** The feed may tell of a later rematch before the answer comes. @param {string} id */
  async function lookAt(id) {
    const isLatest = () => !next || next.id === id;
    try {
      const rematch = await get(`/games/${id}`);
      if (isLatest()) show(rematch);
    } catch (error) {
      if (!isNotFound(error)) toastError(error);
      else if (isLatest()) leftOut();
    }
  }

  // A private game's code does not open its rematch to a spectator.
  if (game.rematch && (game.you || !game.private)) lookAt(game.rematch);
  if (withPeople) {
    mayOffer();
    followMyGames((name, mine) => {
      if (name === "game" && mine.previous === game.id) show(mine);
      // A new connection does not tell of a seat that was lost while there was none.
      if (name === "connected" && next?.status === "open") lookAt(next.id);
    }, signal);
  }
  return h("div", "rematch", news, h("div", "row", ask, decline, onward));
}
