/** @import { Game, Move } from "api" */
import { get, query } from "../base/api.js";
import { follow } from "../base/stream.js";

/** A game and its history, kept up to date. Fires "change". */
export class LiveGame extends EventTarget {
  /** @type {Move[]} */
  moves = [];
  /** @type {Map<string, {onEvent: (data: any) => void, asking: () => Record<string, string>}>} */
  extras = new Map();

  /** @param {Game} game @param {string | null} inviteCode @param {AbortSignal} signal */
  constructor(game, inviteCode, signal) {
    super();
    this.game = game;
    this.inviteCode = inviteCode;
    this.signal = signal;
    this.path = `/games/${game.id}`;
    /** What lets a spectator read a private game. */
    this.pass = query({ invite_code: inviteCode });
    this.clockError = Date.parse(game.now) - Date.now();
  }

  /**
   * Has the game's stream bring another kind of event. Call it before `follow`.
   * @param {string} name
   * @param {(data: any) => void} onEvent
   * @param {() => Record<string, string>} asking What each connection adds to its query.
   */
  listen(name, onEvent, asking) {
    this.extras.set(name, { onEvent, asking });
  }

  /** Resolves when the game has ended and every move has arrived. */
  async follow() {
    let ended = this.game.status !== "open" && this.game.status !== "active";
    const rest = () =>
      query({
        after_move: String(this.moves.length),
        invite_code: this.inviteCode,
        ...Object.assign({}, ...[...this.extras.values()].map(({ asking }) => asking())),
      });
    await follow(
      {
        path: () => (ended ? null : `${this.path}/stream${rest()}`),
        onEvent: (name, data) => {
          this.extras.get(name)?.onEvent(data);
          if (name === "move") this.moves[data.number - 1] = data;
          if (name !== "game") return;
          ended = data.status === "finished" || data.status === "cancelled";
          this.accept(data);
        },
      },
      this.signal,
    );
    if (!ended && !this.signal.aborted) await this.refresh();
  }

  /**
   * Answers and events overtake each other, so the newer view wins. Standing orders change a
   * view but not its version.
   * @param {Game} game
   */
  accept(game) {
    const { version, now } = this.game;
    if (game.version > version || (game.version === version && game.now >= now)) {
      this.game = game;
      this.clockError = Date.parse(game.now) - Date.now();
    }
    this.changed();
  }

  async refresh() {
    this.accept(await get(this.path + this.pass));
  }

  changed() {
    if (!this.signal.aborted) this.dispatchEvent(new Event("change"));
  }

  /** By the server's clock, as this device's may be wrong. Null if nobody is on the clock. */
  secondsLeft() {
    const { deadline } = this.game;
    return deadline
      ? Math.max(0, Date.parse(deadline) - Date.now() - this.clockError) / 1000
      : null;
  }
}
