// Payments with their reasons, for a game's result, a resignation and a score sheet's hand.

/** @import { Debt, DebtItem, Game } from "api" */
import { h } from "../base/dom.js";
import { capitalised, plural, t, term } from "../base/language.js";
import { fan, shapeName } from "../cards/cards.js";
import { PRICES, REASONS } from "../cards/terms.js";
import { isMine, seatName } from "./naming.js";

/**
 * @typedef {object} Company Who played, and for what.
 * @property {(seat: number) => string} name
 * @property {(seat: number) => boolean} isMe
 * @property {number} chips What a stake is worth, or 0 if no chips move.
 * @property {number | null} cap
 */
/** @typedef {Pick<Debt, "from" | "to" | "reason" | "stakes"> & Partial<Debt>} Owed */

/** @param {Game} game @returns {Company} */
export function companyAt(game) {
  return {
    name: (seat) => seatName(game, seat),
    isMe: (seat) => isMine(game, seat),
    chips: game.stake,
    cap: game.rules.loss_cap,
  };
}

/** @param {number} n */
export function stakesText(n) {
  return plural("{n} stake", "{n} stakes", { n });
}

/** In chips, if any move. @param {Company} company @param {number} stakes */
export function priceText({ chips }, stakes) {
  return chips ? plural("{n} chip", "{n} chips", { n: stakes * chips }) : stakesText(stakes);
}

/** A bare payment is shown without its reasons. @param {Company} company @param {Owed[]} debts */
export function debtsView(company, debts) {
  if (!debts.length) return h("p", "muted", t("Nobody pays anything."));
  const lines = debts.map((debt) => {
    const reason = capitalised(term(REASONS, debt.reason));
    const { to, stakes } = debt;
    return h(
      "li",
      stakes ? "" : "waived",
      to === null
        ? h("div", {}, reason)
        : h("div", {}, whoPays(company, debt.from, to), h("small", {}, reason)),
      h(
        "b",
        "figure",
        priceText(company, stakes),
        company.chips > 1 &&
          stakes > 0 &&
          h("small", {}, `${stakesText(stakes)} × ${company.chips}`),
      ),
      h(
        "div",
        "workings",
        ...(debt.items ?? []).map((item) => itemView(company, item)),
        ...notes(company, debt).map((note) => note && h("p", {}, note)),
      ),
    );
  });
  return h("ul", "payments", ...lines);
}

/** @param {Company} company @param {number} from @param {number} to */
export function whoPays({ name, isMe }, from, to) {
  const names = { from: name(from), to: name(to) };
  if (isMe(from)) return t("You pay {to}", names);
  return isMe(to) ? t("{from} pays you", names) : t("{from} pays {to}", names);
}

/** @param {Company} company @param {DebtItem} item */
function itemView({ name, isMe }, { cards, shape, stakes, chopped_by: bomb }) {
  if (!shape)
    return h(
      "p",
      {},
      plural("{n} card, at 1 stake.", "{n} cards, at 1 stake each.", { n: stakes }),
    );
  const words = { what: capitalised(pricedName(cards, shape)), price: stakesText(stakes) };
  const chop = bomb && { ...words, name: name(bomb.seat), bomb: bombName(bomb.shape) };
  const text = !chop
    ? t("{what}: {price}.", words)
    : isMe(bomb.seat)
      ? t("{what}, which you chopped with {bomb}: {price}.", chop)
      : t("{what}, which {name} chopped with {bomb}: {price}.", chop);
  const fans = [cards, bomb?.cards ?? []].map((some) => some.length > 0 && fan(some, "small"));
  return h("div", "priced", ...fans, h("p", {}, text));
}

/** @param {string} shape */
function bombName(shape) {
  return shape === "bomb" ? t("a bomb") : shapeName(shape);
}

/** @param {string[]} cards @param {string} shape */
export function pricedName(cards, shape) {
  if (cards[0] === "3S" && shape === "single") return t("the three of spades");
  if (shape === "single") return term(PRICES, /[SC]/.test(cards[0]) ? "black_two" : "red_two");
  return shapeName({ pair: "twos:2", triple: "twos:3" }[shape] ?? shape);
}

/** Why the payment is not just the sum of its items. @param {Company} company @param {Owed} debt */
function notes({ name, isMe, cap }, debt) {
  const { times = 1, owed = 0, relief, cover, reason } = debt;
  const price = stakesText(owed);
  return [
    debt.resigned &&
      reason === "frozen" &&
      t("Resigning before playing a card counts as being frozen."),
    debt.resigned &&
      ["loser", "place"].includes(reason) &&
      t("Resigning takes the worst free place."),
    times > 1 &&
      t("{base} × {times} = {price}, as the winner went out with the three of spades.", {
        base: owed / times,
        times,
        price,
      }),
    typeof debt.for === "number" &&
      (isMe(debt.for)
        ? t("Covering for you")
        : t("Covering for {name}", { name: name(debt.for) })) + ".",
    cover === "frozen" &&
      t(
        "All but the winner were frozen, so the first who passed when they could have played pays.",
      ),
    cover === "last_card" &&
      t("The winner went out on a single from the payer, who could have played a higher one."),
    relief === "cap" &&
      t("Cut from {price} by the cap: nobody pays more than {cap} in a game.", {
        price,
        cap: stakesText(cap ?? 0),
      }),
    relief === "went_out" && t("Not owed: going out with a play excuses its chop."),
    relief === "cut_short" && t("Not owed: the game ended with no chance to play on."),
  ];
}
