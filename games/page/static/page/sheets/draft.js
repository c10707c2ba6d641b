// The hand that the keeper is entering. It is saved on the phone at every tap.

/** @import { NewChopPlay, NewHand, Sheet } from "api" */

/**
 * @typedef {object} Entry
 * @property {number[]} order Those who went out, the winner first.
 * @property {number[]} frozen
 * @property {{count?: number, cards: string[], bombs: string[]}[]} left By seat.
 * @property {(NewChopPlay & {cards?: string[]})[][]} chops
 * @property {NewHand["instant_win"]} instant
 * @property {boolean} three Whether the winner went out with the three of spades.
 * @property {number | null} cover
 */

export class Draft {
  /** @param {Sheet} sheet @param {Entry | null} [entry] */
  constructor({ rules, players }, entry) {
    this.rules = rules;
    this.seats = players.map(({ seat }) => seat);
    /** @type {Entry} */
    this.entry = entry ?? {
      order: [],
      frozen: [],
      left: this.seats.map(() => ({ cards: [], bombs: [] })),
      chops: [],
      instant: null,
      three: false,
      cover: null,
    };
    this.playsOn = ["loser_pays", "ranked"].includes(rules.scoring);
    this.byTheCard = rules.scoring === "per_card";
  }

  /** @returns {number | undefined} */
  get winner() {
    return this.entry.order[0];
  }

  /** All but the winner, in turn after them. */
  get losers() {
    const { winner, seats } = this;
    return winner === undefined ? [] : [...seats.slice(winner + 1), ...seats.slice(0, winner)];
  }

  /** Neither out nor frozen. */
  get unplaced() {
    const { order, frozen } = this.entry;
    return this.losers.filter((seat) => !order.includes(seat) && !frozen.includes(seat));
  }

  /** Those who are known to have been left with cards. */
  get holders() {
    const { unplaced, entry } = this;
    if (entry.instant) return [];
    const ended = !this.playsOn || unplaced.length <= 1;
    return this.losers.filter((s) => entry.frozen.includes(s) || (ended && unplaced.includes(s)));
  }

  /** Those whose cards are still to be counted. */
  get uncounted() {
    return this.byTheCard ? this.unplaced.filter((seat) => !this.entry.left[seat].count) : [];
  }

  get isEmpty() {
    return this.winner === undefined && !this.entry.chops.length;
  }

  get isComplete() {
    if (this.winner === undefined) return false;
    if (this.entry.instant) return true;
    return this.playsOn ? this.unplaced.length <= 1 : !this.uncounted.length;
  }

  /** Cards that are already somewhere in this hand. */
  get used() {
    const { left, chops, three } = this.entry;
    const played = chops.flat().flatMap(({ cards = [] }) => cards);
    return [
      ...this.holders.flatMap((seat) => left[seat].cards),
      ...played,
      ...(three ? ["3S"] : []),
    ];
  }

  /** @param {number} seat */
  mayCover(seat) {
    const { covers = [] } = this.rules;
    const { frozen } = this.entry;
    if (this.seats.length < 3) return false;
    if (frozen.length === this.losers.length) return covers.includes("frozen");
    return covers.includes("last_card") && !this.playsOn && !frozen.includes(seat);
  }

  /** A second tap takes it back, with all who went out later. @param {number} seat */
  goOut(seat) {
    const { entry } = this;
    const at = entry.order.indexOf(seat);
    entry.order = at < 0 ? [...entry.order, seat] : entry.order.slice(0, at);
    entry.frozen = entry.frozen.filter((other) => other !== seat && at !== 0);
    if (at === 0) Object.assign(entry, { instant: null, three: false, cover: null });
  }

  /** @param {number} seat */
  toggleFrozen(seat) {
    const { entry } = this;
    entry.frozen = toggled(entry.frozen, seat);
    // Someone is always left with cards, unless all but the winner are frozen.
    if (!this.unplaced.length && entry.order.length > 1) entry.order.pop();
  }

  /** @returns {NewHand} */
  hand() {
    const { order, frozen, left, chops, instant, three, cover } = this.entry;
    const counted = (/** @type {number} */ seat) => this.byTheCard && !frozen.includes(seat);
    const size = (/** @type {number} */ seat) => (counted(seat) && left[seat].count) || 0;
    const ranking = [
      ...order,
      ...this.unplaced.toSorted((a, b) => size(a) - size(b)),
      ...this.losers.filter((seat) => frozen.includes(seat)),
    ];
    const places = this.seats.map((seat) => ranking.indexOf(seat) + 1);
    if (instant) return { places, instant_win: instant };
    return /** @type {NewHand} */ ({
      places,
      frozen,
      chops,
      left: this.seats.map((seat) =>
        this.holders.includes(seat) ? { ...left[seat], count: size(seat) || undefined } : [],
      ),
      last_play: three ? ["3S"] : null,
      covered_by: cover !== null && this.mayCover(cover) ? cover : null,
    });
  }
}

/** @template T @param {T[]} items @param {T} item */
export function toggled(items, item) {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
