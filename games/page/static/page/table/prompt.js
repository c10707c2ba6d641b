// The line on the felt that says what the reader may do, and why not what they have selected.

/** @import { Game, PlayRuling } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { get, query } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { announce } from "../base/messages.js";
import { withSuits } from "../cards/cards.js";
import { isMyTurn, seatName, youPlaced } from "./naming.js";

/** So that the first card of a pair is not refused while the second is being tapped. */
const PAUSE_MS = 350;

/** @param {LiveGame} live */
export function promptView(live) {
  const element = h("p", "prompt");
  let question = "";
  let reason = "";
  let asking = 0;
  /** @type {string[]} */
  let selected = [];

  /** The engine has the rules, so it is asked. */
  async function ask() {
    const asked = question;
    /** @type {PlayRuling | null} */
    const ruling = await get(`${live.path}/ruling${query({ cards: String(selected) })}`).catch(
      () => null,
    );
    // Cards may be chosen ahead of one's turn, and the prompt already says whose it is.
    if (asked !== question || !ruling?.detail || ruling.code === "not_your_turn") return;
    reason = withSuits(ruling.detail);
    announce(reason);
    draw();
  }

  function draw() {
    const refused = !!reason && selected.length > 0;
    element.textContent = refused ? reason : `${promptFor(live.game)} ${reason}`.trim();
    element.classList.toggle("refused", refused);
  }

  /** @param {string[]} selection */
  function update(selection) {
    const { game } = live;
    const plays = game.you?.legal_plays.map(String) ?? [];
    const stuck = selection.length
      ? !plays.includes(String(selection))
      : isMyTurn(game) && !plays.length;
    const next =
      stuck && game.status === "active"
        ? JSON.stringify([selection, game.table, isMyTurn(game), plays])
        : "";
    if (next !== question) {
      [question, reason, selected] = [next, "", selection];
      clearTimeout(asking);
      if (next) asking = setTimeout(ask, selection.length ? PAUSE_MS : 0);
    }
    draw();
  }

  live.signal.addEventListener("abort", () => clearTimeout(asking));
  return { element, update };
}

/** @param {Game} game */
export function promptFor(game) {
  const { you, turn, table } = game;
  if (turn === null) return t("The game is over");
  if (you && isMyTurn(game)) {
    if (table)
      return you.legal_plays.length
        ? t("Your turn: beat it or pass")
        : t("Your turn: you can only pass.");
    const restricted = you.legal_plays.every((cards) => cards.includes(you.hand[0]));
    return restricted && game.trick === 1
      ? t("Your turn: open with your lowest card")
      : t("Your turn: lead anything");
  }
  if (you?.legal_plays.length) return t("You may play out of turn");
  const waiting = t("Waiting for {name}…", { name: seatName(game, turn) });
  const mine = you && game.seats[you.seat];
  if (mine?.timed_out) return t("You lost on time.") + ` ${waiting}`;
  if (mine?.place) return `${youPlaced(mine.place)} ${waiting}`;
  return mine?.locked_out ? t("You passed, and sit out this trick.") + ` ${waiting}` : waiting;
}
