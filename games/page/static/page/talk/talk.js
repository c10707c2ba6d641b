/** @import { Message } from "api" */
/** @import { LiveGame } from "../table/live-game.js" */
import { backOff, post, Problem } from "../base/api.js";
import { request } from "../base/http.js";
import { toastError } from "../base/messages.js";
import { me } from "../base/session.js";
import { preferences, thisTab } from "../base/storage.js";
import { isLeader, restUnlessLeader, whileLeading } from "../base/tabs.js";

/** Less than the time that the page allows for an answer. */
const WAIT_SECONDS = 12;
const LOOK_EVERY_SECONDS = 4;

/** What is said at my table, kept up to date. Fires "change", and "news" with a new message. */
export class Talk extends EventTarget {
  /** @type {Map<number, Message>} */
  #messages = new Map();
  /** Nothing up to this id is missing. The answer to my own message may be ahead of it. */
  #heard = 0;
  #polling = false;

  /** @param {LiveGame} live Not yet following its stream. */
  constructor(live) {
    super();
    this.live = live;
    this.openedAt = live.game.now;
    this.storageKey = `talk.${me?.id}.${live.game.series}`;
    /** This browser's own: the last message that it showed, and whom it hides. @type {{read: number, muted: string[]}} */
    this.marks = JSON.parse(preferences.get(this.storageKey) ?? '{"read": 0, "muted": []}');
    live.listen(
      "message",
      (message) => this.#hear(message),
      () => ({ after_message: String(this.#heard) }),
    );
    live.addEventListener("change", () => this.#pollOnceEnded());
    document.addEventListener("visibilitychange", () => this.#pollOnceEnded(), {
      signal: live.signal,
    });
    this.#pollOnceEnded();
  }

  /** What I have typed and not sent. It outlasts a redraw, and goes on to the rematch. */
  get draft() {
    return thisTab.get(this.storageKey) ?? "";
  }

  set draft(text) {
    thisTab.set(this.storageKey, text || null);
  }

  /** Oldest first, without those of muted players. */
  get shown() {
    return [...this.#messages.values()]
      .filter(({ player }) => !this.marks.muted.includes(player.id))
      .sort((a, b) => a.id - b.id);
  }

  /** What I have answered, on any device, counts as read. */
  get unread() {
    const { shown } = this;
    const answered = shown.findLast(({ player }) => player.id === me?.id)?.id ?? 0;
    return shown.filter(({ id }) => id > Math.max(answered, this.marks.read)).length;
  }

  get mutedPlayers() {
    const said = [...this.#messages.values()];
    return this.marks.muted.flatMap((id) => said.find((one) => one.player.id === id)?.player ?? []);
  }

  /** @param {string} text */
  async say(text) {
    this.#add(await post(`${this.live.path}/messages`, { text }));
  }

  markRead() {
    if (this.marks.read < this.#heard) this.#mark({ read: this.#heard });
  }

  /** @param {string} playerId @param {boolean} muted */
  mute(playerId, muted) {
    const others = this.marks.muted.filter((id) => id !== playerId);
    this.#mark({ muted: muted ? [...others, playerId] : others });
  }

  /** After a block, since which the API sends no more of theirs. @param {string} playerId */
  forget(playerId) {
    for (const [id, { player }] of this.#messages) {
      if (player.id === playerId) this.#messages.delete(id);
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Partial<Talk["marks"]>} changes */
  #mark(changes) {
    this.marks = { ...this.marks, ...changes };
    preferences.set(this.storageKey, JSON.stringify(this.marks));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Message} message */
  #hear(message) {
    this.#heard = Math.max(this.#heard, message.id);
    this.#add(message);
  }

  /** @param {Message} message */
  #add(message) {
    const isNews = !this.#messages.has(message.id) && message.at > this.openedAt;
    this.#messages.set(message.id, message);
    this.dispatchEvent(new Event("change"));
    if (isNews && !this.marks.muted.includes(message.player.id)) {
      this.dispatchEvent(new CustomEvent("news", { detail: message }));
    }
  }

  /** A game's stream ends with the game, and the talk goes on. */
  async #pollOnceEnded() {
    const { game, path, signal } = this.live;
    if (this.#polling || game.status === "open" || game.status === "active") return;
    this.#polling = true;
    for (let failures = 0; !signal.aborted && !document.hidden;) {
      try {
        const asked = `after_message=${this.#heard}&wait=${isLeader() ? WAIT_SECONDS : 0}&limit=200`;
        const { results } = await request(
          "GET",
          `${path}/messages?${asked}`,
          undefined,
          {},
          whileLeading(signal),
        );
        for (const message of results) this.#hear(message);
        failures = 0;
        await restUnlessLeader(LOOK_EVERY_SECONDS, signal);
      } catch (error) {
        if (!(error instanceof Problem)) return toastError(error);
        // Signed out, which the masthead shows.
        if (!error.retryable) return;
        await backOff(++failures, error.retryAfter);
      }
    }
    this.#polling = false;
  }
}
