// The player's side of the table: the hand, and everything that can be done with it.

/** @import { Hint, NewMove, You } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { announce } from "../base/messages.js";
import { preferences, thisTab } from "../base/storage.js";
import { button, confirmThen, tool } from "../base/widgets.js";
import { bySuit, cardNames } from "../cards/cards.js";
import { pushOffer } from "../push/panel.js";
import { confirmResignation, showPeek } from "./dialogs.js";
import { Hand } from "./hand.js";
import { gliding } from "./motion.js";
import { isMyTurn, isPractice, seatName } from "./naming.js";
import { resumeAutoPass, showOrders, startAutoPass } from "./orders.js";
import { listenForShortcuts } from "./shortcuts.js";

/**
 * @param {LiveGame} live
 * @param {import("./mover.js").Mover} mover
 * @param {ReturnType<typeof import("./prompt.js").promptView>} prompt
 * @param {Map<string, string>} kept Keeps the selection through a change of language.
 */
export function controlsView(live, mover, prompt, kept) {
  const you = () => /** @type {You} */ (live.game.you);
  const hand = new Hand(() => gliding(update), { onThrow: () => play.click(), onArrange: arrange });
  const selection = () => you().hand.filter((card) => hand.selected.has(card));
  const sortedBySuit = () => preferences.get("sort") === "suit";
  const orderKey = `order.${live.game.id}`;
  /** The cards that the felt shows as played before the server does. @type {string[]} */
  let onFelt = [];

  /** @param {string[] | null} cards Null to sort them again. */
  function arrange(cards) {
    thisTab.set(orderKey, cards && String(cards));
    gliding(update);
  }

  /** @param {string[]} cards */
  function inOrder(cards) {
    const own = thisTab.get(orderKey)?.split(",");
    if (own) return cards.toSorted((a, b) => own.indexOf(a) - own.indexOf(b));
    return sortedBySuit() ? bySuit(cards) : cards;
  }

  /** @param {NewMove} move */
  function makeOrWarn(move) {
    const { would_cover: risky } = you();
    if (move.action === "pass" && risky?.pass) {
      const warning = t(
        "You could play. If you pass, and all but the winner end up frozen, you cover: you pay for everyone.",
      );
      warn(t("Pass anyway"), warning, move);
    } else if (risky?.plays.map(String).includes(String(move.cards))) {
      const warning = t(
        "The next player has one card, and you hold a higher single. If they go out on this one, you cover: you pay for everyone.",
      );
      warn(t("Play it anyway"), warning, move);
    } else make(move);
  }

  /** @param {string} label @param {string} warning @param {NewMove} move */
  function warn(label, warning, move) {
    const dialog = confirmThen(label, warning, () => make(move));
    const { move_count } = live.game;
    // The clock may make the move meanwhile, and the answer is not for a later turn.
    live.addEventListener("change", () => live.game.move_count === move_count || dialog.close());
  }

  /** @param {NewMove} move */
  async function make(move) {
    // The button is about to be disabled, which would drop the keyboard's place.
    hand.focus();
    if (move.action === "pass") hand.select([]);
    const made = await mover.make(move);
    // A refused play returns to the hand as it left it, selected.
    if (!made && Array.isArray(move.cards) && !live.signal.aborted) hand.select(move.cards);
  }

  const play = button(
    t("Play"),
    () => makeOrWarn({ action: "play", cards: selection() }),
    "primary",
  );
  const pass = button(t("Pass"), () => makeOrWarn({ action: "pass" }));
  const autoPass = button(t("Auto-pass"), () => (hand.focus(), startAutoPass(live)));
  autoPass.title = t("Pass whenever I cannot play");
  const clear = tool("close", t("Clear"), () => (hand.focus(), hand.select([])));
  const sort = tool("sort", t("Sort"), () => {
    if (!thisTab.get(orderKey)) preferences.set("sort", sortedBySuit() ? "rank" : "suit");
    announce(sortedBySuit() ? t("Sorted by suit.") : t("Sorted by rank."));
    arrange(null);
  });
  const hint = tool("hint", t("Hint"), async () => {
    /** @type {Hint} */
    const { action, cards, target, version } = await get(`${live.path}/hint`);
    if (version !== live.game.version) return;
    hand.select(cards);
    if (action === "play")
      announce(t("Hint: play {cards}. These are now selected.", { cards: cardNames(cards) }));
    else
      prompt.say(
        target === null
          ? t("Hint: pass.")
          : t("Hint: peek at {name}’s hand.", { name: seatName(live.game, target) }),
      );
  });
  const orders = tool("orders", t("Orders"), () => showOrders(live, selection()));
  const peek = tool("peek", t("Peek"), () => showPeek(live, mover));
  const resign = tool("resign", t("Resign"), () => confirmResignation(live, mover));

  function update() {
    const { game } = live;
    const { hand: cards, legal_plays, can_pass, orders: standing, seat } = you();
    const inPlay = game.status === "active" && game.seats[seat].state === "playing";
    const useful = isMyTurn(game) || legal_plays.length ? new Set(legal_plays.flat()) : null;
    const held = cards.filter((card) => !onFelt.includes(card));
    hand.show(inOrder(held), useful, legal_plays);
    // Once I have gone out, the felt takes the room.
    element.hidden ||= !cards.length && game.status === "active";
    const chosen = String(selection());
    play.disabled = mover.busy || !legal_plays.some((legal) => String(legal) === chosen);
    play.textContent = legal_plays.length && !isMyTurn(game) ? t("Jump in") : t("Play");
    pass.disabled = mover.busy || !can_pass;
    const mustPass = can_pass && !legal_plays.length;
    pass.classList.toggle("primary", mustPass);
    // Play is of no use just then, so the offer takes its place.
    [play.hidden, autoPass.hidden] = [mustPass, !mustPass];
    autoPass.disabled = mover.busy;
    clear.disabled = !chosen;
    hint.hidden = !isPractice(game);
    hint.disabled = !isMyTurn(game);
    peek.hidden = !game.rules.peeks;
    orders.disabled = resign.disabled = peek.disabled = !inPlay;
    orders.classList.toggle("lit", standing.auto_pass || standing.pass_trick || !!standing.play);
    kept.set("selection", chosen);
    prompt.update(selection());
  }

  const element = h(
    "div",
    "controls",
    h("div", "hand-room", hand.element),
    h("div", "moves", pass, clear, autoPass, play),
    pushOffer(live.game),
    h("div", "tools", sort, hint, orders),
    h("div", "tools", peek, resign),
  );
  hand.selected = new Set(kept.get("selection")?.match(/\w+/g));
  listenForShortcuts(hand, { g: play, p: pass, s: sort, h: hint, escape: clear }, live.signal);
  resumeAutoPass(live);
  return {
    element,
    /** @param {string[]} played */
    update(played) {
      onFelt = played;
      update();
    },
  };
}
