// The screen of one game, which shows the view that fits its status.

/** @import { Game } from "api" */
import { get, isNotFound, query } from "../base/api.js";
import { closeDialogs } from "../base/dialogs.js";
import { byId, fill, h } from "../base/dom.js";
import { t, term } from "../base/language.js";
import { toastError, setTitle } from "../base/messages.js";
import { redraw } from "../base/router.js";
import { me, refreshMe, session } from "../base/session.js";
import { keepReceipts } from "../proof/receipts.js";
import { tellIfCancelled } from "../tournaments/onward.js";
import { LiveGame } from "./live-game.js";
import { Mover } from "./mover.js";
import { isInvitation, isMyTurn } from "./naming.js";
import { playingView } from "./playing.js";
import { resultView } from "./result.js";
import { cancelledView, uninvitedView, waitingView } from "./waiting.js";

const STATUSES = () => ({
  open: t("Waiting for players"),
  active: t("Playing"),
  finished: t("Result"),
  cancelled: t("Cancelled"),
});

/** @typedef {{element: HTMLElement, update: () => void, finale?: () => Promise<void>}} View */

/** @type {import("../base/router.js").Screen} */
export async function table({ id, params, signal, kept, game: known }) {
  const inviteCode = params.get("invite_code");
  /** @type {Game} */
  const first = known ?? (await get(`/games/${id}${query({ invite_code: inviteCode })}`));
  if (first.status === "open" && first.invite_url && !inviteCode) {
    // So that the address, too, can be sent to a friend.
    history.replaceState(null, "", query({ invite_code: first.invite_code }));
  }
  const live = new LiveGame(first, inviteCode, signal);
  const mover = new Mover(live);
  const element = h("div", "table-screen");
  let { status } = first;
  /** A game that is won at the deal is still shown on the felt, to one who was there for the deal. @param {boolean} justDealt */
  const nextView = (justDealt) =>
    live.game.status === "active" || (justDealt && live.game.result?.instant_win)
      ? playingView(live, mover, kept)
      : viewOutOfPlay(live);
  /** @type {View} */
  let view = nextView(!!known);

  function update() {
    view.update();
    const { game } = live;
    element.dataset.title = isMyTurn(game) ? "● " + t("Your turn") : term(STATUSES, game.status);
    if (element.isConnected) setTitle(element.dataset.title);
  }

  function windUp() {
    if (status === "finished") view.finale?.().then(() => changeView(false));
  }

  /** @param {boolean} justDealt */
  function changeView(justDealt) {
    if (signal.aborted) return;
    closeDialogs(":not(.lasting)");
    view = nextView(justDealt);
    fill(element, view.element);
    update();
    windUp();
    byId("screen").focus({ preventScroll: true });
    // Chips are released and paid when a game ends.
    if (me && status !== "active") refreshMe().catch(toastError);
  }

  live.addEventListener("change", () => {
    // Signed out in another tab: the view is now a spectator's.
    if (first.you && !live.game.you && live.game.status === "active") return redraw();
    const before = status;
    status = live.game.status;
    if (status !== before && before !== "active") return changeView(true);
    update();
    if (status !== before) windUp();
  });
  // A hand that can no longer be played gives way to a screen that offers to sign in.
  session.addEventListener("change", () => first.you && !me && redraw(), { signal });
  fill(element, view.element);
  update();
  windUp();
  live.follow().catch((error) => {
    if (!isNotFound(error)) toastError(error);
    else if (me && live.game.status === "open" && (live.game.you || isInvitation(live.game)))
      fill(element, uninvitedView());
    else redraw();
  });
  mover.resume();
  keepReceipts(live);
  tellIfCancelled(live);
  return element;
}

/** @param {LiveGame} live @returns {View} */
function viewOutOfPlay(live) {
  const { status } = live.game;
  if (status === "finished") return resultView(live);
  return status === "open" ? waitingView(live) : cancelledView(live);
}
