// The line on the felt that says what the reader may do, and why not what they have selected.

/** @import { Game, PlayRuling } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { backOff, Problem, query, send } from "../base/api.js";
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
  /** Shown in place of the prompt, only for the position that it was said of. */
  let remark = { text: "", moveCount: 0 };

  /** The engine has the rules, so it is asked, for as long as the question stands. */
  async function ask() {
    const [asked, path] = [question, `${live.path}/ruling${query({ cards: String(selected) })}`];
    /** @type {PlayRuling | undefined} */
    let ruling;
    for (let failures = 1; !ruling && asked === question && !live.signal.aborted; failures++) {
      try {
        ruling = await send("GET", path);
      } catch (error) {
        if (!(error instanceof Problem && error.retryable)) return;
        await backOff(failures, error.retryAfter);
      }
    }
    // Cards may be chosen ahead of one's turn, and the prompt already says whose it is.
    if (asked !== question || !ruling?.detail || ruling.code === "not_your_turn") return;
    reason = withSuits(ruling.detail);
    announce(reason);
    draw();
  }

  function draw() {
    const refused = !!reason && selected.length > 0;
    const remarked = remark.moveCount === live.game.move_count && !selected.length && remark.text;
    const usual = `${promptFor(live.game)} ${reason}`.trim();
    element.textContent = refused ? reason : remarked || usual;
    element.classList.toggle("refused", refused);
    // On a low felt, a long refusal scrolls.
    element.tabIndex = refused ? 0 : -1;
  }

  /** @param {string[]} selection */
  function update(selection) {
    const { game } = live;
    const plays = game.you?.legal_plays.map(String) ?? [];
    const stuck = selection.length
      ? !plays.includes(String(selection))
      : isMyTurn(game) && !plays.length && mayBePuzzling(game);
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

  /** @param {string} text */
  function say(text) {
    remark = { text, moveCount: live.game.move_count };
    announce(text);
    draw();
  }

  live.signal.addEventListener("abort", () => clearTimeout(asking));
  return { element, update, say };
}

/** Whether a forced pass may have another reason than that nothing is high enough. @param {Game} game */
function mayBePuzzling({ rules, seats, you }) {
  return rules.follow_suit || !rules.finish_on_two || (!!you && seats[you.seat].locked_out);
}

/** @param {Game} game */
export function promptFor(game) {
  const { you, turn, table } = game;
  if (turn === null) return t("The game is over");
  if (you && isMyTurn(game)) {
    if (game.seats[you.seat].locked_out && you.legal_plays.length)
      return t("Your turn: you passed, but may still chop");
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
