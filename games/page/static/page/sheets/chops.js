// Entering a chop on the pad: whose play, what it was, and who chopped it.

/** @import { Draft, Entry } from "./draft.js" */
import { capitalised, t } from "../base/language.js";
import { shapeName } from "../cards/cards.js";
import { pricedName } from "../table/reckoning.js";
import { toggled } from "./draft.js";
import { cardKey, key, keyRow, TWOS } from "./keys.js";

/** @typedef {Entry["chops"][number]} Chain */
/** @typedef {Chain[number]["shape"]} Shape */
/**
 * A chop that is being entered. With `chain`, its chopped play is that chain's last bomb.
 * @typedef {{chain?: Chain, seat?: number, cards: string[], shape?: Shape}} Chopping
 */

/** @param {Draft} draft @param {string[]} names @param {Chopping} chop @param {() => void} done */
export function choppingKeys(draft, names, chop, done) {
  const { rules, entry, seats, used } = draft;
  const { chain } = chop;
  const before = chain?.at(-2);
  const target = before?.shape ?? `twos:${before?.cards?.length}`;
  const shapes = Object.keys(rules.bombs).filter(
    (shape) => !before || shape === target || rules.bombs[shape].includes(target),
  );
  /** @param {string} row @param {(seat: number) => void} choose @param {(seat: number) => import("./keys.js").State} state */
  const nameKeys = (row, choose, state) =>
    seats.map((seat) => key(`${row} ${seat}`, names[seat], () => choose(seat), state(seat)));
  /** @param {number} by */
  function finish(by) {
    const what = chop.shape ? { shape: chop.shape } : { cards: chop.cards };
    const plays = [{ seat: Number(chop.seat), ...what }, { seat: by }];
    if (chain) chain.splice(-1, 1, ...plays);
    else entry.chops.push(plays);
    done();
  }
  const twos = (chain ? [] : TWOS).map((two) => {
    const flip = () => Object.assign(chop, { cards: toggled(chop.cards, two), shape: undefined });
    return cardKey("chopped", two, flip, {
      on: chop.cards.includes(two),
      disabled: used.includes(two),
    });
  });
  const bombs = shapes.map((shape) =>
    key(shape, capitalised(shapeName(shape)), () => Object.assign(chop, { shape, cards: [] }), {
      on: chop.shape === shape,
    }),
  );
  const ready = chop.seat !== undefined && (!!chop.shape || chop.cards.length > 0);
  return [
    !chain &&
      keyRow(
        t("Who was chopped?"),
        ...nameKeys(
          "chopped",
          (seat) => (chop.seat = seat),
          (seat) => ({ on: chop.seat === seat }),
        ),
      ),
    keyRow(t("What was chopped?"), ...twos, ...bombs),
    keyRow(
      t("Who chopped it?"),
      ...nameKeys("chopper", finish, (seat) => ({ disabled: !ready || chop.seat === seat })),
    ),
  ];
}

/** Most chops are of a two, whose key then begins one. @param {Draft} draft @param {(chop: Chopping) => void} begin */
export function choppedTwoKeys({ used }, begin) {
  const keys = TWOS.map((two) =>
    cardKey("chopped", two, () => begin({ cards: [two] }), { disabled: used.includes(two) }),
  );
  return keyRow(t("Was a two chopped?"), ...keys);
}

/** The chops so far. @param {Draft} draft @param {string[]} names @param {(chop: Chopping) => void} begin */
export function chainKeys({ entry, playsOn }, names, begin) {
  return entry.chops.map((chain, index) => {
    const [chopped, { seat }] = chain.slice(-2);
    const { cards = [], shape } = chopped;
    const what = pricedName(cards, shape ?? ["single", "pair", "triple", "quad"][cards.length - 1]);
    return keyRow(
      t("{name} chopped {other}: {what}", { name: names[seat], other: names[chopped.seat], what }),
      key(`again ${index}`, t("Chopped in turn"), () => begin({ chain, seat, cards: [] })),
      playsOn &&
        key(
          `out ${index}`,
          t("{name} went out with it", { name: names[chopped.seat] }),
          () => (chopped.out = !chopped.out),
          {
            on: !!chopped.out,
          },
        ),
      key(`remove ${index}`, t("Remove"), () => entry.chops.splice(index, 1)),
    );
  });
}
