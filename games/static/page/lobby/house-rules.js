// The form for a table's own options. The bombs, instant wins and prices on offer are those that
// some rule set has, and the API judges whether the choices fit together.

/** @import { Rules, RuleSet } from "api" */
import { h } from "../base/dom.js";
import { checkbox, field, labelled, select } from "../base/forms.js";
import { capitalised, t, term, tIn } from "../base/language.js";
import { grid } from "../base/widgets.js";
import { shapeName } from "../cards/cards.js";
import { INSTANT_WINS, PRICES } from "../cards/terms.js";

const FLAGS = () => ({
  pair_runs: t("Runs of pairs count"),
  twos_in_runs: t("A two may top a run"),
  follow_suit: t("Follow suit and colour"),
  finish_on_two: t("A player may go out with a two"),
  pass_locks_out: t("A pass holds until the trick ends"),
  jump_in: t("Any play may be made out of turn"),
});
const MENUS = () => [
  {
    name: "scoring",
    label: t("Scoring"),
    choices: {
      loser_pays: t("Loser pays all"),
      ranked: t("By place"),
      per_card: t("By the card"),
      winner_takes_all: t("Winner takes all"),
    },
  },
  {
    name: "first_lead",
    label: t("Who opens a rematch"),
    choices: { winner: t("The winner"), lowest_card: t("The lowest card") },
  },
  { name: "three_player_deal", label: t("Cards at a table of 3"), choices: { 13: "13", 17: "17" } },
  { name: "peeks", label: t("Peeks a game"), choices: { 0: "0", 1: "1", 2: "2", 3: "3" } },
];

/** @param {RuleSet[]} ruleSets */
function onOffer(ruleSets) {
  /** @param {(rules: Rules) => string[]} pick */
  const all = (pick) => [...new Set(ruleSets.flatMap(({ rules }) => pick(rules)))];
  return {
    bombs: all((rules) => Object.keys(rules.bombs)).sort(),
    targets: all((rules) => Object.values(rules.bombs).flat()),
    instantWins: all((rules) => rules.instant_wins),
    prices: ruleSets.find(({ rules }) => rules.penalties)?.rules.penalties ?? {},
  };
}

/** @param {Rules} rules @param {RuleSet[]} ruleSets */
export function houseRuleFields(rules, ruleSets) {
  const { bombs, targets, instantWins, prices } = onOffer(ruleSets);
  /** @type {(title: string, ...content: HTMLElement[]) => HTMLElement} */
  const group = (title, ...content) => h("fieldset", {}, h("legend", {}, title), ...content);
  /** @type {Record<string, any>} */
  const now = rules;
  const menus = MENUS().map(({ name, label, choices }) =>
    labelled(label, select(name, Object.entries(choices), now[name])),
  );
  const priceFields = Object.entries(rules.penalties ?? prices).map(([name, value]) =>
    field(capitalised(term(PRICES, name)), `price ${name}`, { type: "number", min: 0, value }),
  );
  return [
    h("div", "pair", ...menus),
    ...Object.entries(FLAGS()).map(([name, label]) => checkbox(label, name, now[name])),
    group(t("Bombs"), bombGrid(rules, bombs, targets)),
    group(
      t("Instant wins"),
      ...instantWins.map((name) =>
        checkbox(
          capitalised(term(INSTANT_WINS, name)),
          `instant ${name}`,
          now.instant_wins.includes(name),
        ),
      ),
      field(t("Stakes for an instant win"), "instant_win_price", {
        type: "number",
        min: 1,
        value: rules.instant_win_price,
      }),
    ),
    group(
      tIn("heading", "Payments"),
      checkbox(t("Pay for chops, leftovers and being frozen"), "penalties", !!rules.penalties),
      h("div", "pair prices", ...priceFields),
      field(t("Most stakes lost in a game (empty for no cap)"), "loss_cap", {
        type: "number",
        min: 1,
        value: rules.loss_cap,
        required: false,
      }),
    ),
  ];
}

/** A row for each bomb, with a box for each thing that it may beat. @param {Rules} rules @param {string[]} bombs @param {string[]} targets */
function bombGrid(rules, bombs, targets) {
  /** @type {(name: string, label: string, checked?: boolean) => HTMLElement} */
  const box = (name, label, checked) =>
    h("td", {}, h("input", { type: "checkbox", name, checked, "aria-label": label }));
  const rows = bombs.map((shape) => {
    const bomb = capitalised(shapeName(shape));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, bomb),
      ...targets.map((target) =>
        target === shape
          ? h("td")
          : box(
              `${shape} beats ${target}`,
              t("{bomb} beats {targets}.", { bomb, targets: shapeName(target) }),
              rules.bombs[shape]?.includes(target),
            ),
      ),
      box(
        `${shape} interrupts`,
        t("{bombs} may be played out of turn, even after a pass.", { bombs: bomb }),
        rules.interrupts.includes(shape),
      ),
    );
  });
  return grid(
    [t("Beats"), ...targets.map(shapeName), t("out of turn")],
    h("tbody", {}, ...rows),
    "bomb-grid",
  );
}

/**
 * The options that differ from the rule set's.
 * @param {Record<string, string>} values The form's.
 * @param {Rules} rules
 * @param {RuleSet[]} ruleSets
 */
export function readHouseRules(values, rules, ruleSets) {
  const { bombs, targets, instantWins, prices } = onOffer(ruleSets);
  const beaten = bombs.map(
    (bomb) =>
      /** @type {const} */ ([
        bomb,
        targets.filter((target) => `${bomb} beats ${target}` in values),
      ]),
  );
  const priced = Object.keys(prices).map((name) => [name, Number(values[`price ${name}`])]);
  const wanted = {
    ...Object.fromEntries(Object.keys(FLAGS()).map((name) => [name, name in values])),
    scoring: values.scoring,
    first_lead: values.first_lead,
    three_player_deal: Number(values.three_player_deal),
    peeks: Number(values.peeks),
    bombs: Object.fromEntries(beaten.filter(([, list]) => list.length)),
    interrupts: bombs.filter((bomb) => `${bomb} interrupts` in values),
    instant_wins: instantWins.filter((name) => `instant ${name}` in values),
    instant_win_price: Number(values.instant_win_price),
    penalties: "penalties" in values ? Object.fromEntries(priced) : null,
    loss_cap: values.loss_cap ? Number(values.loss_cap) : null,
  };
  return Object.fromEntries(
    Object.entries(wanted).filter(
      ([name, value]) => spelt(value) !== spelt(rules[/** @type {keyof Rules} */ (name)]),
    ),
  );
}

/** The same text for equal values, whatever the order of their keys. @param {unknown} value */
function spelt(value) {
  return JSON.stringify(value && typeof value === "object" ? Object.entries(value).sort() : value);
}
