// The moments between a game's end and its result: an instant win is laid down, and chips move.

/** @import { Game, Record as GameRecord } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { get } from "../base/api.js";
import { cue } from "./cues.js";
import { sendChips } from "./motion.js";
import { sideOf } from "./seats.js";

/** How long the last play stays on the felt before the result takes its place. */
const LAST_LOOK_MS = 1800;
const DEAL_MS = 1000;

/**
 * Resolves when it is time for the result.
 * @param {LiveGame} live
 * @param {HTMLElement} felt
 * @param {(seat: number, cards: string[]) => void} layDown Shows the hand that won at the deal.
 */
export async function playFinale(live, felt, layDown) {
  const { game, signal } = live;
  const winner = game.result?.places.indexOf(1) ?? 0;
  if (game.result?.instant_win) {
    felt.classList.add("dealing");
    const [cards] = await Promise.all([handOf(live, winner), pause(DEAL_MS)]);
    if (signal.aborted || !cards) return;
    felt.classList.remove("dealing");
    layDown(winner, cards);
    await pause(DEAL_MS);
  }
  if (signal.aborted) return;
  pay(game, felt);
  await pause(LAST_LOOK_MS);
}

/** Null if it cannot be had, and then the result tells of the win. @param {LiveGame} live @param {number} seat */
async function handOf({ game, path, pass }, seat) {
  if (game.you?.seat === seat) return game.you.hand;
  /** @type {GameRecord | null} */
  const record = await get(`${path}/record${pass}`).catch(() => null);
  return record?.hands[seat];
}

/** @param {Game} game @param {HTMLElement} felt */
function pay(game, felt) {
  const payments = game.result?.payments ?? [];
  const pairs = new Map(payments.map(({ from, to }) => [`${from} ${to}`, [from, to]]));
  felt.classList.add("paying");
  if (pairs.size) cue("chips");
  for (const seats of pairs.values()) {
    const [payer, payee] = seats.map((seat) =>
      felt.querySelector(`.seat.${sideOf(game, seat)} .portrait`),
    );
    if (payer && payee) sendChips(felt, payer, payee);
  }
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
