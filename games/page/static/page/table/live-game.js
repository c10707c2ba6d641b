/** @import { Game, Move } from "api" */
import { get, query } from "../base/api.js";
import { feedFrom, hearFeed } from "../base/feed.js";
import { follow } from "../base/stream.js";
import { hearTabs, isLeader, restUnlessLeader, whileLeading } from "../base/tabs.js";
import { isSlow } from "./naming.js";

/** In seconds. The feed tells a player of each change, and a spectator of none. */
const PLAYER_LOOKS_EVERY = 30;
const SPECTATOR_LOOKS_EVERY = 4;

/** A game and its history, kept up to date. Fires "change". */
export class LiveGame extends EventTarget {
  /** @type {Move[]} */
  moves = [];
  /** @type {Map<string, {onEvent: (data: any) => void, asking: () => Record<string, string>}>} */
  extras = new Map();
  /** Whether the stream has nothing more to bring. */
  #ended = false;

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

  /**
   * Resolves when the game has ended and every move has arrived. A tab that does not lead only
   * looks in: it reads the stream as far as the game, and again when the feed has news of it.
   */
  async follow() {
    const { id, status } = this.game;
    this.#ended = status !== "open" && status !== "active";
    let news = new AbortController();
    hearFeed((name, data) => {
      const changed = name === "game" && data.id === id && data.version > this.game.version;
      if (changed || name === "notice") news.abort();
    }, this.signal);
    hearTabs("account left", () => news.abort(), this.signal);
    this.#spareTheFeed();
    while (await this.#read()) {
      const seconds = this.game.you ? PLAYER_LOOKS_EVERY : SPECTATOR_LOOKS_EVERY;
      await restUnlessLeader(seconds, AbortSignal.any([this.signal, news.signal]));
      news = new AbortController();
    }
    if (!this.#ended && !this.signal.aborted) await this.refresh();
  }

  /** From the deal. A slow game has too few moves in one visit to be worth a new connection. */
  #spareTheFeed() {
    const { status, you } = this.game;
    if (this.signal.aborted || isSlow(this.game)) return;
    if (status === "active" && you) feedFrom(this);
    if (status !== "open") return;
    this.addEventListener("change", () => this.#spareTheFeed(), { once: true });
  }

  /** Whether it gave up the connection with more to come. */
  async #read() {
    const enough = new AbortController();
    const signal = whileLeading(AbortSignal.any([this.signal, enough.signal]));
    const led = isLeader();
    const rest = () =>
      query({
        after_move: String(this.moves.length),
        invite_code: this.inviteCode,
        ...Object.assign({}, ...[...this.extras.values()].map(({ asking }) => asking())),
      });
    await follow(
      {
        path: () => (this.#ended ? null : `${this.path}/stream${rest()}`),
        onEvent: (name, data) => {
          this.extras.get(name)?.onEvent(data);
          if (name === "move") this.moves[data.number - 1] = data;
          if (name !== "game") return;
          this.#ended = data.status === "finished" || data.status === "cancelled";
          this.accept(data);
          if (!led) enough.abort();
        },
      },
      signal,
    );
    return signal.aborted && !this.signal.aborted && !this.#ended;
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
