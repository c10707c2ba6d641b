/** @import { Game, NewMove } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { backOff, Problem, randomText, send } from "../base/api.js";
import { t } from "../base/language.js";
import { toastError, toast } from "../base/messages.js";
import { thisTab } from "../base/storage.js";

/** @typedef {{move: NewMove, version: number, key: string, position: string}} Pending */

/**
 * Gets a move to the server exactly once. The move is written down with its key before it is
 * sent, and sent again, also after a reload, until the server has answered.
 */
export class Mover {
  /** The move that the server has not answered yet. @type {Pending | null} */
  pending = null;

  /** @param {LiveGame} live */
  constructor(live) {
    this.live = live;
    this.storageKey = `move.${live.game.id}.${live.game.you?.seat}`;
  }

  get busy() {
    return this.pending !== null;
  }

  /**
   * The cards of a play that is on its way, which the table shows as played. Empty once the game
   * has moved on, whether by this play or by another.
   */
  unconfirmedCards() {
    const cards = this.pending?.move.cards;
    const current = this.pending?.position === positionOf(this.live.game);
    return current && Array.isArray(cards) ? cards : [];
  }

  /** Takes up a move that an earlier load left unanswered. */
  async resume() {
    const left = thisTab.get(this.storageKey);
    if (left) await this.deliver(JSON.parse(left));
  }

  /** @param {NewMove} move @returns {Promise<boolean>} Whether it was made. */
  async make(move) {
    if (!this.busy) return this.deliver(this.prepare(move));
    toast(t("Your last move is still on its way."));
    return false;
  }

  /** @param {NewMove} move @returns {Pending} */
  prepare(move) {
    const { game } = this.live;
    return { move, version: game.version, key: randomText(), position: positionOf(game) };
  }

  /** @param {Pending} pending */
  async deliver(pending) {
    this.pending = pending;
    this.live.changed();
    try {
      return await this.insist(pending);
    } catch (error) {
      thisTab.set(this.storageKey, null);
      toastError(error);
      return false;
    } finally {
      this.pending = null;
      this.live.changed();
    }
  }

  /** @param {Pending} pending */
  async insist(pending) {
    const { live } = this;
    for (let failures = 1; !live.signal.aborted; failures++) {
      const { move, version, key, position } = pending;
      thisTab.set(this.storageKey, JSON.stringify(pending));
      try {
        const game = await send("POST", `${live.path}/moves`, { ...move, version }, key);
        thisTab.set(this.storageKey, null);
        live.accept(game);
        return true;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (error.retryable) {
          await backOff(failures, error.retryAfter);
          continue;
        }
        if (error.code !== "stale_version") throw error;
      }
      // It was not made. If what came between (a peek, say) leaves its meaning alone, it stands.
      await live.refresh();
      const answersTable = move.action === "play" || move.action === "pass";
      if (answersTable && positionOf(live.game) !== position) {
        throw new Problem(409, {
          detail: t("The table changed before your move arrived, so it was not made."),
        });
      }
      pending = this.prepare(move);
    }
    return false;
  }
}

/** @param {Game} game */
function positionOf({ trick, table, you }) {
  return JSON.stringify([trick, table, you?.hand, you?.can_pass]);
}
