// The pad's keys for what makes a hand more than its places.

/** @import { Draft } from "./draft.js" */
import { capitalised, t, term } from "../base/language.js";
import { INSTANT_WINS, PRICES } from "../cards/terms.js";
import { toggled } from "./draft.js";
import { cardKey, key, keyRow, TWOS } from "./keys.js";

/** Each bomb that can be left over, by its price's name. */
const BOMBS = /** @type {const} */ ([
  ["three_pairs", "pair_run:3"],
  ["quad", "quad"],
  ["four_pairs", "pair_run:4"],
]);

/** @param {Draft} draft @param {string} name The winner's. @param {() => void} askInstant */
export function winnerKeys({ rules, entry, used }, name, askInstant) {
  return keyRow(
    t("{name} won", { name }),
    (rules.three_of_spades_win ?? 1) > 1 &&
      key("three", t("Out on the 3♠\ufe0e"), () => (entry.three = !entry.three), {
        on: entry.three,
        disabled: !entry.three && used.includes("3S"),
      }),
    rules.instant_wins.length > 0 && key("instant", t("Instant win"), askInstant),
  );
}

/** @param {Draft} draft @param {() => void} done */
export function instantKeys({ rules, entry }, done) {
  const keys = rules.instant_wins.map((win) => {
    const choose = () => {
      entry.instant = entry.instant === win ? null : win;
      done();
    };
    return key(win, capitalised(term(INSTANT_WINS, win)), choose, { on: entry.instant === win });
  });
  return keyRow(t("Instant win"), ...keys);
}

/** @param {Draft} draft @param {number} seat @param {string} label */
export function frozenKey(draft, seat, label) {
  const { rules, entry } = draft;
  return (
    !!rules.penalties?.frozen &&
    !entry.order.includes(seat) &&
    key(`frozen ${seat}`, label, () => draft.toggleFrozen(seat), {
      on: entry.frozen.includes(seat),
    })
  );
}

/** @param {Draft} draft @param {number} seat @param {string} name */
export function leftKeys(draft, seat, name) {
  const { rules, entry, used } = draft;
  const left = entry.left[seat];
  const prices = rules.penalties;
  const cards = [
    ...TWOS.filter((two) => (/[SC]/.test(two) ? prices?.black_two : prices?.red_two)),
    ...(rules.three_of_spades_left ? ["3S"] : []),
  ].map((card) => {
    const on = left.cards.includes(card);
    const flip = () => (left.cards = toggled(left.cards, card));
    return cardKey(`left ${seat}`, card, flip, { on, disabled: !on && used.includes(card) });
  });
  const bombs = BOMBS.map(([price, shape]) => {
    if (!prices?.[price] || (shape !== "quad" && !rules.pair_runs)) return null;
    const count = left.bombs.filter((bomb) => bomb === shape).length;
    // A second tap makes it two, where two fit in a hand, and the next makes it none.
    const full = count === (price === "four_pairs" ? 1 : 2);
    const next = () =>
      (left.bombs = full ? left.bombs.filter((bomb) => bomb !== shape) : [...left.bombs, shape]);
    const label = capitalised(term(PRICES, price)) + (count > 1 ? ` × ${count}` : "");
    return key(`left ${seat} ${shape}`, label, next, { on: count > 0 });
  });
  const covers = entry.cover === seat;
  return keyRow(
    t("{name} was left with", { name }),
    ...cards,
    ...bombs,
    !draft.playsOn && frozenKey(draft, seat, t("Frozen")),
    draft.mayCover(seat) &&
      key(`cover ${seat}`, t("Covers"), () => (entry.cover = covers ? null : seat), { on: covers }),
  );
}

/** @param {Draft} draft @param {number} seat @param {string} name @param {() => void} done */
export function countKeys({ rules, seats, entry, byTheCard }, seat, name, done) {
  if (!byTheCard || entry.frozen.includes(seat)) return null;
  const dealt = seats.length === 3 ? rules.three_player_deal : 13;
  const most = dealt === 13 && rules.penalties?.frozen ? 12 : dealt;
  const keys = Array.from({ length: most }, (_, index) => {
    const choose = () => {
      entry.left[seat].count = index + 1;
      done();
    };
    const on = entry.left[seat].count === index + 1;
    return key(`count ${index}`, String(index + 1), choose, { on, look: "is-count" });
  });
  return keyRow(t("How many cards has {name}?", { name }), ...keys);
}
