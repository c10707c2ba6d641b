// Entering a chop on the pad: one tap for what was chopped, and one for whose it was and who did it.

/** @import { Draft, Entry } from "./draft.js" */
import { capitalised, t } from "../base/language.js";
import { nameView } from "../base/names.js";
import { shapeName } from "../cards/cards.js";
import { pricedName } from "../table/reckoning.js";
import { toggled } from "./draft.js";
import { cardKey, key, keyRow, TWOS } from "./keys.js";

/** @typedef {Entry["chops"][number]} Chain */
/** @typedef {Chain[number]["shape"]} Shape */
/**
 * A chop that is being entered. With `chain`, its chopped play is that chain's last bomb.
 * @typedef {{chain?: Chain, cards: string[], shape?: Shape}} Chopping
 */

/**
 * The keys for what was chopped: any two or bomb, or in a chain the bombs that its last can be.
 * @param {Draft} draft
 * @param {string} row
 * @param {Chopping} chop
 * @param {(chop: Chopping) => void} choose
 */
function playKeys({ rules, used }, row, { chain, cards, shape }, choose) {
  const twos = (chain ? [] : TWOS).map((two) =>
    cardKey(row, two, () => choose({ cards: toggled(cards, two) }), {
      on: cards.includes(two),
      disabled: used.includes(two),
    }),
  );
  // Only another two can go with a two.
  if (cards.length) return twos;
  const before = chain?.at(-2);
  const target = before?.shape ?? `twos:${before?.cards?.length}`;
  const bombs = Object.keys(rules.bombs)
    .filter((bomb) => !before || bomb === target || rules.bombs[bomb].includes(target))
    .map((bomb) => {
      const pick = () => choose({ chain, cards: [], shape: /** @type {Shape} */ (bomb) });
      return key(`${row} ${bomb}`, capitalised(shapeName(bomb)), pick, { on: shape === bomb });
    });
  return [...twos, ...bombs];
}

/** @param {Draft} draft @param {(chop: Chopping) => void} begin */
export function newChopKeys(draft, begin) {
  return keyRow(t("Was anything chopped?"), ...playKeys(draft, "chopped", { cards: [] }, begin));
}

/**
 * @param {Draft} draft
 * @param {string[]} names
 * @param {Chopping} chop
 * @param {(chop: Chopping | null) => void} change Given null once the chop is entered.
 */
export function choppingKeys(draft, names, chop, change) {
  const { entry, seats } = draft;
  const { chain, cards, shape } = chop;
  /** @param {number} seat @param {number} by */
  function finish(seat, by) {
    const plays = [{ seat, ...(shape ? { shape } : { cards }) }, { seat: by }];
    if (chain) chain.splice(-1, 1, ...plays);
    else entry.chops.push(plays);
    change(null);
  }
  const state = { disabled: !shape && !cards.length, look: "is-chopper" };
  const chopped = chain ? chain.slice(-1).map(({ seat }) => seat) : seats;
  return [
    keyRow(t("What was chopped?"), ...playKeys(draft, "chopped", chop, change)),
    ...chopped.map((seat) =>
      keyRow(
        t("{name} was chopped by", { name: names[seat] }),
        ...seats
          .filter((by) => by !== seat)
          .map((by) => key(`${seat} by ${by}`, nameView(names[by]), () => finish(seat, by), state)),
      ),
    ),
  ];
}

/** The chops so far. @param {Draft} draft @param {string[]} names @param {(chop: Chopping) => void} begin */
export function chainKeys(draft, names, begin) {
  const { entry, playsOn } = draft;
  return entry.chops.flatMap((chain, index) => {
    const [chopped, { seat }] = chain.slice(-2);
    const { cards = [], shape } = chopped;
    const [name, other] = [names[seat], names[chopped.seat]];
    const what = pricedName(cards, shape ?? ["single", "pair", "triple", "quad"][cards.length - 1]);
    return [
      keyRow(
        t("{name} chopped {other}: {what}", { name, other, what }),
        playsOn &&
          key(
            `out ${index}`,
            t("{name} went out with it", { name: other }),
            () => (chopped.out = !chopped.out),
            { on: !!chopped.out },
          ),
        key(`remove ${index}`, t("Remove"), () => entry.chops.splice(index, 1)),
      ),
      keyRow(
        t("Was {name}’s bomb chopped in turn?", { name }),
        ...playKeys(draft, `again ${index}`, { chain, cards: [] }, begin),
      ),
    ];
  });
}
