/** @import { Hand, NewHand, Sheet } from "api" */
/** @import { Entry } from "./draft.js" */
import { get, patiently, Problem, query, randomText, send } from "../base/api.js";
import { request } from "../base/http.js";
import { explain } from "../base/messages.js";
import { preferences } from "../base/storage.js";
import { isLeader, restUnlessLeader, whileLeading } from "../base/tabs.js";

/** Below the time after which a request is given up. */
const WAIT_SECONDS = 10;
const LOOK_EVERY_SECONDS = 4;

/** @typedef {{key: string, hand: NewHand, entry: Entry, refusal?: string}} Unsent */

/**
 * A sheet, kept up to date. Fires "change". A new hand is written down with its key before it is
 * sent, and sent again, also after a reload, until the server has answered.
 */
export class LiveSheet extends EventTarget {
  offline = false;
  /** Why the unsent hands are held up, if not for the connection. */
  trouble = "";
  #sending = false;

  /** @param {Sheet} sheet @param {string | null} inviteCode @param {AbortSignal} signal */
  constructor(sheet, inviteCode, signal) {
    super();
    this.sheet = sheet;
    this.inviteCode = inviteCode;
    this.signal = signal;
    this.path = `/sheets/${sheet.id}`;
    this.pass = query({ invite_code: inviteCode });
  }

  /** @param {string} name */
  kept(name) {
    return JSON.parse(preferences.get(`sheet.${this.sheet.id}.${name}`) ?? "null");
  }

  /** On this device, for all its tabs. @param {string} name @param {object | null} value */
  keep(name, value) {
    preferences.set(`sheet.${this.sheet.id}.${name}`, value && JSON.stringify(value));
  }

  /** @returns {Unsent[]} */
  get unsent() {
    return (this.sheet.writable && this.kept("unsent")) || [];
  }

  /** @param {NewHand} hand @param {Entry} entry */
  add(hand, entry) {
    this.#setUnsent([...this.unsent, { key: randomText(), hand, entry }]);
    this.deliver();
  }

  /** @param {string} key */
  forget(key) {
    this.#setUnsent(this.unsent.filter((one) => one.key !== key));
  }

  /** @param {Unsent[]} unsent */
  #setUnsent(unsent) {
    this.keep("unsent", unsent.length ? unsent : null);
    this.#changed();
  }

  /** In order, as a hand's number is given when it arrives. */
  async deliver() {
    if (this.#sending) return;
    this.#sending = true;
    this.trouble = "";
    try {
      for (let next; (next = this.unsent.find((one) => !one.refusal));) await this.#send(next);
    } catch (error) {
      this.trouble = explain(error);
      this.#changed();
    } finally {
      this.#sending = false;
    }
  }

  /** @param {Unsent} unsent */
  async #send({ key, hand }) {
    try {
      await this.#patiently(() => send("POST", `${this.path}/hands`, hand, key));
    } catch (error) {
      // Any other error, such as a lost session, leaves open whether an earlier try was taken.
      if (!(error instanceof Problem && ["invalid", "sheet_full"].includes(error.code ?? "")))
        throw error;
      const refusal = error.message;
      return this.#setUnsent(
        this.unsent.map((one) => (one.key === key ? { ...one, refusal } : one)),
      );
    }
    const sheet = await this.#patiently(() => send("GET", this.path));
    this.accept(sheet);
    this.forget(key);
  }

  /** Rejects when the sheet may no longer be read. Only the leading tab holds a connection open. */
  async follow() {
    while (!this.signal.aborted) {
      const [signal, waits] = [whileLeading(this.signal), isLeader()];
      const asked = query({
        invite_code: this.inviteCode,
        after_version: String(this.sheet.version),
        wait: waits ? String(WAIT_SECONDS) : null,
      });
      const read = () =>
        request("GET", this.path + asked, undefined, {}, signal).catch((error) => {
          if (!signal.aborted) throw error;
        });
      /** @type {Sheet | undefined} */
      const sheet = await this.#patiently(read);
      if (sheet && sheet.version !== this.sheet.version) this.accept(sheet);
      if (!waits) await restUnlessLeader(LOOK_EVERY_SECONDS, this.signal);
    }
  }

  /** @param {() => Promise<any>} attempt */
  async #patiently(attempt) {
    const setOffline = (/** @type {boolean} */ offline) => {
      if (this.offline === offline) return;
      this.offline = offline;
      this.#changed();
    };
    const answer = await patiently(
      attempt,
      () => !this.signal.aborted,
      () => setOffline(true),
    );
    setOffline(false);
    return answer;
  }

  /** @param {Hand} hand */
  async strike({ number }) {
    await send("DELETE", `${this.path}/hands/${number}`);
    this.accept(await get(this.path));
  }

  /** Answers overtake each other, so the newer wins. @param {Sheet} sheet */
  accept(sheet) {
    if (sheet.version >= this.sheet.version) this.sheet = sheet;
    this.#changed();
  }

  #changed() {
    if (!this.signal.aborted) this.dispatchEvent(new Event("change"));
  }
}
