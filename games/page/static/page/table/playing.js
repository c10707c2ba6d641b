// A game in progress, for a player or a spectator.

/** @import { Play } from "./trick.js" */
/** @import { LiveGame } from "./live-game.js" */
import { h, icon, unseen } from "../base/dom.js";
import { t, term } from "../base/language.js";
import { announce, toast } from "../base/messages.js";
import { signInUrl } from "../base/router.js";
import { me } from "../base/session.js";
import { tool } from "../base/widgets.js";
import { showRules } from "../cards/rules.js";
import { INSTANT_WINS } from "../cards/terms.js";
import { slowStrip } from "../slow/strip.js";
import { talkButton } from "../talk/button.js";
import { controlsView } from "./controls.js";
import { cue, prepareCues } from "./cues.js";
import { showMoves } from "./dialogs.js";
import { playFinale } from "./finale.js";
import { gliding } from "./motion.js";
import { describe, isMyTurn, termsOf } from "./naming.js";
import { promptFor, promptView } from "./prompt.js";
import { seatsView } from "./seats.js";
import { showSettings } from "./settings.js";
import { isChop, latestPlays, trickView } from "./trick.js";

/** @param {LiveGame} live @param {import("./mover.js").Mover} mover @param {Map<string, string>} kept */
export function playingView(live, mover, kept) {
  const seats = seatsView(live);
  const trick = trickView();
  const prompt = promptView(live);
  const controls = live.game.you && controlsView(live, mover, prompt, kept);
  const felt = h("div", "felt", seats.element, trick.element, prompt.element);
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
      tool("settings", t("Settings"), () => showSettings(update)),
      talkButton(live, "tool"),
      !me && mastheadLink(signInUrl(), "person", t("Sign in")),
      slowStrip(live),
    ),
    felt,
    controls?.element,
  );
  // What happened before this load is shown, but is not news.
  const loadedAt = live.game.move_count;
  let told = loadedAt;
  let turnTold = -1;
  /** The hand that won at the deal, once it is shown. @type {Play | undefined} */
  let laidDown;
  /** What has had its cue. */
  const cued = new Set();

  function tellNews() {
    const { game, moves } = live;
    for (const move of moves.slice(told, game.move_count)) {
      told = move.number;
      const unseenOnFelt =
        move.action === "peek" || (move.by === "timeout" && move.seat === game.you?.seat);
      (unseenOnFelt ? toast : announce)(describe(game, move));
      if (!isChop(game, moves, move)) continue;
      trick.explode(move);
      cue("chop");
    }
    if (isMyTurn(game) && told === game.move_count && turnTold !== told) {
      turnTold = told;
      announce(promptFor(game));
    }
  }

  /** Cues each thing that has come about since the last drawing. @param {Play | undefined} top */
  function sound(top) {
    const { game } = live;
    const mine = game.you?.seat ?? -1;
    const winner = game.result?.instant_win ? laidDown?.seat : winnerOf(game);
    const now = {
      play: top && top.seat !== mine && String(top.cards),
      myPlay: top?.seat === mine && String(top.cards),
      turn: isMyTurn(game) && `${game.trick} ${game.table?.cards}`,
      win: winner === mine,
    };
    for (const name of /** @type {(keyof typeof now)[]} */ (Object.keys(now))) {
      const event = `${name} ${now[name]}`;
      const isOld = name !== "turn" && game.move_count === loadedAt && !mover.busy && !laidDown;
      if (now[name] && !isOld && !cued.has(event)) cue(name);
      cued.add(event);
    }
  }

  function draw() {
    const { game } = live;
    element.classList.toggle("my-turn", isMyTurn(game));
    element.dataset.version = String(game.version);
    seats.update();
    const cards = mover.unconfirmedCards();
    element.classList.toggle("sending", cards.length > 0);
    // Only the server names a play's shape.
    const early = game.you && cards.length ? { seat: game.you.seat, cards, shape: null } : laidDown;
    const plays = early ? [...(game.table ? playsOf(live) : []), early] : playsOf(live);
    const over = !early && game.status === "active" && !game.table;
    // Until the stream has told how the trick ended, it stays as it lies.
    if (!over || live.moves.length >= game.move_count) trick.show(game, plays, over);
    if (controls) controls.update(early?.cards ?? []);
    else prompt.update([]);
    sound(plays.at(-1));
    tellNews();
  }

  function update() {
    gliding(draw);
  }

  /** @param {number} seat @param {string[]} cards */
  function layDown(seat, cards) {
    const hand = term(INSTANT_WINS, live.game.result?.instant_win ?? "");
    laidDown = { seat, cards, shape: null };
    update();
    trick.blast(t("Instant win!"), "");
    prompt.say(t("An instant win, with {hand}.", { hand }));
  }

  prepareCues(live.signal);
  return { element, update, finale: () => playFinale(live, felt, layDown) };
}

/** Known from the moment that they go out, while the rest play on. @param {import("api").Game} game */
function winnerOf({ result, seats }) {
  return result ? result.places.indexOf(1) : seats.find(({ place }) => place === 1)?.seat;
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
