/** @import { Tournament } from "api" */
import { backOff, get, post, Problem, query } from "../base/api.js";
import { request } from "../base/http.js";
import { isLeader, restUnlessLeader, whileLeading } from "../base/tabs.js";

/** Under the time that a request is given. */
const WAIT_SECONDS = "10";
const LOOK_EVERY_SECONDS = 4;

/** A tournament, kept up to date by long polls. */
export class LiveTournament {
  /** @type {() => Promise<unknown>} */
  onChange = async () => {};

  /** @param {Tournament} tournament @param {string | null} inviteCode @param {AbortSignal} signal */
  constructor(tournament, inviteCode, signal) {
    this.tournament = tournament;
    this.inviteCode = inviteCode;
    this.signal = signal;
    this.path = `/tournaments/${tournament.id}`;
  }

  get hasEnded() {
    return ["finished", "cancelled"].includes(this.tournament.status);
  }

  /** With what lets an outsider read a private one. @param {string} path @param {Record<string, string>} [values] */
  withPass(path, values) {
    return path + query({ ...values, invite_code: this.inviteCode });
  }

  /** @param {string} route @param {Record<string, string>} [values] */
  async list(route, values) {
    return (await get(this.withPass(this.path + route, values))).results;
  }

  /** @param {string} route @param {object} [body] */
  async act(route, body) {
    await this.accept(await post(this.path + route, body));
  }

  /** @param {Tournament} tournament */
  async accept(tournament) {
    if (this.signal.aborted || tournament.version < this.tournament.version) return;
    this.tournament = tournament;
    await this.onChange();
  }

  async follow() {
    // Only a version that was drawn whole counts, so a failed drawing is tried again.
    let drawn = this.tournament.version;
    let failures = 0;
    while (!this.signal.aborted && (failures || !this.hasEnded)) {
      try {
        const asking = { after_version: String(drawn), wait: isLeader() ? WAIT_SECONDS : "0" };
        const path = this.withPass(this.path, asking);
        const next = await request("GET", path, undefined, undefined, whileLeading(this.signal));
        if (next.version > drawn) await this.accept(next);
        [drawn, failures] = [next.version, 0];
        // A large field changes many times a second, and has many watchers.
        await backOff(0, Math.max(1, next.entrants / 50));
        await restUnlessLeader(LOOK_EVERY_SECONDS, this.signal);
      } catch (error) {
        if (!(error instanceof Problem && error.retryable)) throw error;
        await backOff(++failures, error.retryAfter);
      }
    }
  }
}
