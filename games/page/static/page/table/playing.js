// A game in progress, for a player or a spectator.

/** @import { Play } from "./trick.js" */
/** @import { LiveGame } from "./live-game.js" */
import { h, icon, unseen } from "../base/dom.js";
import { t } from "../base/language.js";
import { announce, toast } from "../base/messages.js";
import { signInUrl } from "../base/router.js";
import { me } from "../base/session.js";
import { preferences } from "../base/storage.js";
import { tool } from "../base/widgets.js";
import { showRules } from "../cards/rules.js";
import { slowStrip } from "../slow/strip.js";
import { talkButton } from "../talk/button.js";
import { controlsView } from "./controls.js";
import { showMoves } from "./dialogs.js";
import { describe, isMyTurn, termsOf } from "./naming.js";
import { promptFor, promptView } from "./prompt.js";
import { isClockwise, seatsView } from "./seats.js";
import { isChop, latestPlays, trickView } from "./trick.js";

/** @param {LiveGame} live @param {import("./mover.js").Mover} mover */
export function playingView(live, mover) {
  const seats = seatsView(live);
  const trick = trickView();
  const prompt = promptView(live);
  const controls = live.game.you && controlsView(live, mover, prompt.update);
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
      wayBack(live),
      h("h1", {}, !controls && h("span", "badge", t("Watching")), unseen(" "), termsOf(live.game)),
      tool("rules", t("Rules"), () => showRules(live.game)),
      tool("moves", t("Moves"), () => showMoves(live)),
      direction,
      talkButton(live, "tool"),
      !me && mastheadLink(signInUrl(), "person", t("Sign in")),
      slowStrip(live),
    ),
    h("div", "felt", seats.element, trick.element, prompt.element),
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
    const cards = mover.unconfirmedCards();
    element.classList.toggle("sending", cards.length > 0);
    if (game.you && cards.length) {
      // Only the server names a play's shape.
      const mine = { seat: game.you.seat, cards, shape: null };
      trick.show(game, [...(game.table ? playsOf(live) : []), mine], false);
    } else trick.show(game, playsOf(live), game.status === "active" && !game.table);
    if (controls) controls.update();
    else prompt.update([]);
    tellNews();
  }

  return { element, update };
}

/** @param {LiveGame} live */
function wayBack({ game: { tournament }, pass }) {
  const href = tournament ? `/tournaments/${tournament.id}${pass}` : "/";
  return mastheadLink(href, "back", tournament ? t("Standings") : t("Lobby"));
}

/** Shown where the masthead is not. @param {string} href @param {string} symbol @param {string} label */
function mastheadLink(href, symbol, label) {
  return h("a", { class: "button tool home", href }, icon(symbol), h("span", {}, label));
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
