// A game in progress, for a player or a spectator.

/** @import { Game } from "api" */
/** @import { Play } from "./trick.js" */
/** @import { LiveGame } from "./live-game.js" */
import { h, unseen } from "../base/dom.js";
import { t } from "../base/language.js";
import { announce, toast } from "../base/messages.js";
import { preferences } from "../base/storage.js";
import { tool } from "../base/widgets.js";
import { showRules } from "../cards/rules.js";
import { controlsView } from "./controls.js";
import { showMoves } from "./dialogs.js";
import { describe, isMyTurn, seatName, termsOf, youPlaced } from "./naming.js";
import { isClockwise, seatsView } from "./seats.js";
import { isChop, latestPlays, trickView } from "./trick.js";

/** @param {LiveGame} live @param {import("./mover.js").Mover} mover */
export function playingView(live, mover) {
  const seats = seatsView(live);
  const trick = trickView();
  const controls = live.game.you && controlsView(live, mover);
  const prompt = h("p", "prompt");
  const direction = tool("direction", t("Direction"), () => {
    preferences.set("direction", isClockwise() ? "anticlockwise" : "clockwise");
    toast(
      isClockwise() ? t("Seats are now drawn clockwise.") : t("Seats are now drawn anticlockwise."),
    );
    update();
  });
  const element = h(
    "div",
    "playing",
    h(
      "div",
      "table-bar",
      h("h1", {}, !controls && h("span", "badge", t("Watching")), unseen(" "), termsOf(live.game)),
      tool("rules", t("Rules"), () => showRules(live.game)),
      tool("moves", t("Moves"), () => showMoves(live)),
      direction,
    ),
    h("div", "felt", seats.element, trick.element, prompt),
    controls?.element,
  );
  // What happened before this load is shown, but is not news.
  let told = live.game.move_count;
  let turnTold = -1;

  function tellNews() {
    const { game, moves } = live;
    for (const move of moves.slice(told, game.move_count)) {
      told = move.number;
      const unseenOnFelt =
        move.action === "peek" || (move.by === "timeout" && move.seat === game.you?.seat);
      (unseenOnFelt ? toast : announce)(describe(game, move));
      if (isChop(game, moves, move)) trick.explode(move);
    }
    if (isMyTurn(game) && told === game.move_count && turnTold !== told) {
      turnTold = told;
      announce(promptFor(game));
    }
  }

  function update() {
    const { game } = live;
    direction.classList.toggle("mirrored", !isClockwise());
    element.classList.toggle("my-turn", isMyTurn(game));
    element.dataset.version = String(game.version);
    seats.update();
    trick.show(game, playsOf(live), game.status === "active" && !game.table);
    controls?.update();
    prompt.textContent = promptFor(game);
    tellNews();
  }

  return { element, update };
}

/** The answer to my own move can come before the stream has told of it. @param {LiveGame} live @returns {Play[]} */
function playsOf({ game, moves }) {
  const plays = latestPlays(moves.slice(0, game.move_count));
  const { table } = game;
  if (!table) return plays;
  const before = plays.filter(
    (play) => play.trick === game.trick && play.cards[0] !== table.cards[0],
  );
  return [...before, table];
}

/** @param {Game} game */
function promptFor(game) {
  const { you, turn, table } = game;
  if (turn === null) return t("The game is over");
  if (you && isMyTurn(game)) {
    if (table)
      return you.legal_plays.length
        ? t("Your turn: beat it or pass")
        : t("Your turn: nothing beats it, so pass");
    const restricted = you.legal_plays.every((cards) => cards.includes(you.hand[0]));
    return restricted && game.trick === 1
      ? t("Your turn: open with your lowest card")
      : t("Your turn: lead anything");
  }
  if (you?.legal_plays.length) return t("You may play out of turn");
  const waiting = t("Waiting for {name}…", { name: seatName(game, turn) });
  const place = you && game.seats[you.seat].place;
  return place ? `${youPlaced(place)} ${waiting}` : waiting;
}
