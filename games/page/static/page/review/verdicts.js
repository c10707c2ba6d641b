// How a judged move is told, in a review and in a drill.

/** @import { BestMove, ReviewedMove } from "api" */
import { h } from "../base/dom.js";
import { language, t, term } from "../base/language.js";
import { fan, withSuits } from "../cards/cards.js";

const VERDICTS = () => ({
  best: t("Best move"),
  good: t("Good move"),
  mistake: t("Mistake"),
  blunder: t("Blunder"),
});

/** @param {ReviewedMove} move */
export function isMistake({ verdict }) {
  return verdict === "mistake" || verdict === "blunder";
}

/** @param {Pick<ReviewedMove, "verdict">} move */
export function verdictBadge({ verdict }) {
  return h("span", `badge verdict-${verdict}`, term(VERDICTS, verdict));
}

/** @param {Pick<ReviewedMove, "why">} mistake */
export function reasonFor({ why }) {
  return why
    ? withSuits(why.detail)
    : t("No simple rule explains it, but another move did better when both were played out.");
}

/** @param {number} loss */
export function costOf(loss) {
  return t("Cost in stakes: {n}.", { n: hundredths(loss) });
}

/** @param {BestMove} best @param {{folded: boolean}} how Folded, it does not spoil another try. */
export function betterMove({ cards }, { folded }) {
  const better = cards.length
    ? h("div", "review-better", t("Better:"), fan(cards, "small"))
    : h("p", {}, t("Better not to play."));
  return folded ? h("details", {}, h("summary", {}, t("Show the better move")), better) : better;
}

/** @param {number} stakes @param {"auto" | "exceptZero"} signDisplay */
export function hundredths(stakes, signDisplay = "auto") {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return stakes.toLocaleString(language(), { ...digits, signDisplay }).replace("-", "−");
}
