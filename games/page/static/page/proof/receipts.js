// Keeps the service's signed word on my games in this browser, where the service cannot change it.

/** @import { Record as GameRecord } from "api" */
/** @import { LiveGame } from "../table/live-game.js" */
import { API } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { me } from "../base/session.js";
import { preferences } from "../base/storage.js";

/** A receipt stands for every move before it, so a quick game needs none for most of its moves. */
const PAUSE_MS = 10_000;
const MOST_KEPT = 1000;
const FORMAT = "tienlen-receipt/1";

/** @typedef {{game: string, moveCount: number, head: string, note: string}} Receipt */

/** @param {string} note @returns {Receipt} */
function read(note) {
  const [, game, moveCount, head] = note.split("\n");
  return { game, moveCount: Number(moveCount), head, note };
}

/** Oldest first. @returns {Receipt[]} */
export function allReceipts() {
  return JSON.parse(preferences.get(`receipts.${me?.id}`) ?? "[]").map(read);
}

/** @param {Receipt[]} receipts */
function store(receipts) {
  const notes = receipts.slice(-MOST_KEPT).map(({ note }) => note);
  preferences.set(`receipts.${me?.id}`, JSON.stringify(notes));
}

/** @param {string} id */
export function receiptsOf(id) {
  return allReceipts().filter(({ game }) => game === id);
}

/**
 * A later receipt does not replace an earlier one, which is the evidence if history is changed
 * between the two.
 * @param {LiveGame} live
 */
export function keepReceipts(live) {
  let kept = receiptsOf(live.game.id).at(-1)?.head;
  let pausing = false;

  async function keepUp() {
    const { you, status, head } = live.game;
    if (pausing || live.signal.aborted || !you || status !== "active" || head === kept) return;
    pausing = true;
    setTimeout(() => {
      pausing = false;
      keepUp();
    }, PAUSE_MS);
    const receipt = await fetchReceipt(live.path);
    if (!receipt) return;
    kept = receipt.head;
    store([...allReceipts().filter(({ note }) => note !== receipt.note), receipt]);
  }

  live.addEventListener("change", keepUp);
  keepUp();
}

/** Play goes on without one, and the next try soon comes. @param {string} path */
async function fetchReceipt(path) {
  const note = await fetch(`${API}${path}/receipt`)
    .then((response) => response.text())
    .catch(() => "");
  return note.startsWith(FORMAT) ? read(note) : null;
}

/**
 * Holds a valid record to my receipts. If all agree with it, the last then stands for the rest.
 * @param {GameRecord} record
 * @returns {{receipt: Receipt, agrees: boolean} | undefined} The first that differs, or the last.
 */
export function holdToReceipts({ header, moves }) {
  const receipts = receiptsOf(header.game);
  // A record does not give its header's hash, which is the head before the first move.
  const comparable = receipts.filter(({ moveCount }) => moveCount > 0);
  const differing = comparable.find(({ moveCount, head }) => moves[moveCount - 1]?.hash !== head);
  if (differing) return { receipt: differing, agrees: false };
  const last = comparable.at(-1);
  if (!last) return undefined;
  const spare = new Set(comparable.slice(0, -1).map(({ note }) => note));
  store(allReceipts().filter(({ note }) => !spare.has(note)));
  return { receipt: last, agrees: true };
}

/** @param {Receipt} receipt @param {string} [label] */
export function receiptLink({ game, moveCount, note }, label = t("Download my receipt")) {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(note)}`;
  const download = `tienlen-receipt-${game}-${moveCount}.txt`;
  return h("a", { class: "button", href, download }, label);
}
