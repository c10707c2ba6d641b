// The parts of the API's answers that the page reads. /docs describes them in full.

/** @typedef {{id: string, username: string | null}} Player */
/**
 * @typedef {{id: string, username: string, email: string | null, email_confirmed: boolean,
 *   notify_by_email: boolean, language: string, guest: boolean, balance: number, held: number,
 *   rating: number}} Me
 */
/**
 * @typedef {{three_player_deal: number, first_lead: string, pair_runs: boolean,
 *   twos_in_runs: boolean, follow_suit: boolean, finish_on_two: boolean, pass_locks_out: boolean,
 *   bombs: Record<string, string[]>, interrupts: string[], jump_in: boolean, peeks: number,
 *   instant_wins: string[], instant_win_price: number, scoring: string,
 *   penalties: Record<string, number> | null, loss_cap: number | null}} Rules
 */
/** @typedef {{name: string, description: string, rules: Rules}} RuleSet */
/**
 * @typedef {{seat: number, player: Player | null, bot: string | null, invited: Player | null,
 *   state: string, cards_left: number, declined: boolean, locked_out: boolean,
 *   place: number | null, reserve_seconds: number, series_stakes: number}} Seat
 */
/** @typedef {{seat: number, cards: string[], shape: string | null}} Play */
/**
 * @typedef {{auto_pass: boolean, trick: number | null, pass_trick: boolean,
 *   play: string[] | null}} Orders
 */
/**
 * @typedef {{seat: number, hand: string[], legal_plays: string[][], can_pass: boolean,
 *   peeks_left: number, peeked: {seat: number, cards: string[], move: number}[],
 *   orders: Orders}} You
 */
/** @typedef {{from: number, to: number, stakes: number, amount: number, reason: string}} Payment */
/** @typedef {{places: number[], instant_win: string | null, payments: Payment[]}} Result */
/**
 * @typedef {{id: string, status: string, version: number, creator: string, created_at: string,
 *   ruleset: string, rules: Rules, stake: number, hold: number,
 *   clock: {turn_seconds: number, reserve_seconds: number, missed_turns: number},
 *   private: boolean, invite_url: string | null, expires_at: string | null, commitment: string,
 *   server_seed: string | null, previous: string | null, rematch: string | null, seats: Seat[],
 *   turn: number | null, deadline: string | null, now: string, trick: number, table: Play | null,
 *   move_count: number, head: string | null, you: You | null, result: Result | null}} Game
 */
/** @typedef {{action: string, cards?: string[], target?: number | null}} NewMove */
/**
 * @typedef {Play & {number: number, action: string, target: number | null, by: string,
 *   trick: number}} Move
 */
/** @typedef {{hands: string[][], moves: Move[]}} GameRecord */
/** @typedef {{valid: boolean, problems: {detail: string}[]}} Verdict */
/**
 * @typedef {{at: string, kind: string, amount: number, balance: number, held: number,
 *   game: string | null, counterparty: Player | null, reason: string}} LedgerEntry
 */
/** @typedef {{id: string, name: string, scope: string, created_at: string}} Token */
/** @typedef {{id: string, url: string, active: boolean}} Webhook */
/**
 * @typedef {{type: string, at: string, status: string, attempts: number,
 *   response_status: number | null, error: string | null}} Delivery
 */
/** @typedef {Player & {rating: number, games: number, places: number[]}} Profile */
/**
 * @template T
 * @typedef {{results: T[], next: string | null}} List
 */

export {};
