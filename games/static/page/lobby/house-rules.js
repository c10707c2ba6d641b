// The form for a table's own options. The bombs, instant wins and prices on offer are those that
// some rule set has, and the API judges whether the choices fit together.

/** @import { Rules, RuleSet } from "../base/shapes.js" */
import { h } from "../base/dom.js";
import { checkbox, field, labelled, select } from "../base/forms.js";
import { capitalised, t, term } from "../base/language.js";
import { grid } from "../base/widgets.js";
import { shapeName } from "../cards/cards.js";

const FLAGS = /** @type {const} */ ([
  "pair_runs",
  "twos_in_runs",
  "follow_suit",
  "finish_on_two",
  "pass_locks_out",
  "jump_in",
]);
const MENUS = {
  scoring: ["loser_pays", "ranked", "per_card", "winner_takes_all"],
  first_lead: ["winner", "lowest_card"],
  three_player_deal: [13, 17],
  peeks: [0, 1, 2, 3],
};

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
  const menus = Object.entries(MENUS).map(([name, values]) => {
    const now = String(rules[/** @type {keyof typeof MENUS} */ (name)]);
    return labelled(
      term("option", name),
      select(
        name,
        values.map((value) => [value, term(name, value)]),
        now,
      ),
    );
  });
  const priceFields = Object.entries(rules.penalties ?? prices).map(([name, value]) =>
    field(capitalised(term("price", name)), `price ${name}`, { type: "number", min: 0, value }),
  );
  return [
    h("div", "pair", ...menus),
    ...FLAGS.map((name) => checkbox(term("option", name), name, rules[name])),
    group(t("rules.bombs"), bombGrid(rules, bombs, targets)),
    group(
      t("option.instant_wins"),
      ...instantWins.map((name) =>
        checkbox(
          capitalised(term("instant", name)),
          `instant ${name}`,
          rules.instant_wins.includes(name),
        ),
      ),
      field(t("option.instant_win_price"), "instant_win_price", {
        type: "number",
        min: 1,
        value: rules.instant_win_price,
      }),
    ),
    group(
      t("rules.payments"),
      checkbox(t("option.penalties"), "penalties", !!rules.penalties),
      h("div", "pair prices", ...priceFields),
      field(t("option.loss_cap"), "loss_cap", {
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
              t("rules.bomb", { bomb, targets: shapeName(target) }),
              rules.bombs[shape]?.includes(target),
            ),
      ),
      box(
        `${shape} interrupts`,
        t("rules.interrupts", { bombs: bomb }),
        rules.interrupts.includes(shape),
      ),
    );
  });
  return grid(
    [t("beats"), ...targets.map(shapeName), t("outOfTurn")],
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
    ...Object.fromEntries(FLAGS.map((name) => [name, name in values])),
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
