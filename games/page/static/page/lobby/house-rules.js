// The form for a table's own options. It keeps those that depend on each other consistent.
// A control's name starts with its option's, so that an error about the option finds it.

/** @import { RuleSet } from "api" */
/** @import { Child } from "../base/dom.js" */
import { h } from "../base/dom.js";
import { checkbox, field, labelled, select } from "../base/forms.js";
import { capitalised, t, term, tIn } from "../base/language.js";
import { OPTIONS, VALUES } from "../cards/options.js";
import { PRICES } from "../cards/terms.js";
import { bombFields } from "./bombs.js";

const FLAGS = [
  "pair_runs",
  "twos_in_runs",
  "follow_suit",
  "finish_on_two",
  "pass_locks_out",
  "jump_in",
];
/** The least and the most. @type {Record<string, number[]>} */
const RANGES = {
  instant_win_price: [1, 100],
  three_of_spades_win: [1, 10],
  three_of_spades_left: [0, 100],
  place_prices: [0, 100],
  penalties: [0, 100],
  loss_cap: [1, 1000],
};

/** @param {RuleSet} ruleSet @param {RuleSet[]} ruleSets @param {object} [given] Options to start from. */
export function houseRulesForm(ruleSet, ruleSets, given) {
  const rules = { ...ruleSet.rules, ...given };
  /** @type {Record<string, any>[]} */
  const [usual, start] = [ruleSet.rules, rules];
  /** What a rule set without prices starts from. */
  const priced =
    (rules.penalties ? rules : ruleSets.find((set) => set.rules.penalties)?.rules) ?? rules;
  const bombs = bombFields(rules);

  /** @type {(name: string, choices?: Record<string, string>) => HTMLElement} */
  const menu = (name, choices = VALUES[name]()) =>
    labelled(term(OPTIONS, name), select(name, Object.entries(choices), start[name]));
  /** @type {(name: string, label?: string, value?: number | null) => HTMLElement} */
  const figure = (name, label = term(OPTIONS, name), value = start[name]) => {
    const [min, max] = RANGES[name.split(" ")[0]];
    return field(label, name, { type: "number", min, max, value });
  };
  /** @param {string} name */
  const flag = (name) => checkbox(term(OPTIONS, name), name, !!start[name]);
  /** @param {string} name */
  const ticks = (name) =>
    Object.entries(VALUES[name]()).map(([value, label]) =>
      checkbox(capitalised(label), `${name} ${value}`, start[name].includes(value)),
    );

  const instantPrice = figure("instant_win_price");
  const placePrices = h(
    "div",
    "pair",
    figure("place_prices 0", t("The last pays the winner"), start.place_prices[0]),
    figure("place_prices 1", t("The third pays the second"), start.place_prices[1]),
  );
  const prices = h(
    "div",
    "pair",
    ...Object.entries(priced.penalties ?? {}).map(([name, price]) =>
      figure(`penalties ${name}`, capitalised(term(PRICES, name)), price),
    ),
  );
  const [frozenCover, lastCardCover] = ticks("covers");
  const covering = group(t("One player covers for the table"), frozenCover, lastCardCover);
  const capNote = h("p", "muted");
  const element = h(
    "div",
    "stack",
    h(
      "div",
      "pair",
      menu("scoring"),
      menu("first_lead"),
      menu("three_player_deal", { 13: "13", 17: "17" }),
      menu("peeks", { 0: "0", 1: "1", 2: "2", 3: "3" }),
    ),
    ...FLAGS.map(flag),
    group(t("Bombs"), bombs.element),
    group(t("Instant wins"), ...ticks("instant_wins"), instantPrice),
    covering,
    group(
      tIn("heading", "Payments"),
      placePrices,
      flag("penalties"),
      prices,
      figure("three_of_spades_win"),
      figure("three_of_spades_left"),
      figure("loss_cap"),
      capNote,
    ),
  );

  /** @param {string} name */
  const control = (name) =>
    /** @type {HTMLInputElement} */ (element.querySelector(`[name="${name}"]`));
  /** @param {string} name */
  const ticked = (name) =>
    Object.keys(VALUES[name]()).filter((value) => {
      const box = control(`${name} ${value}`);
      // One that is out of use means nothing, so it is left as the rule set has it.
      return box.closest(".check[hidden]") ? usual[name].includes(value) : box.checked;
    });
  /** @param {string} name @param {number} otherwise If it is out of use. */
  const numberIn = (name, otherwise = usual[name]) =>
    control(name).closest("[hidden]") ? otherwise : Number(control(name).value);

  function read() {
    return {
      ...Object.fromEntries(FLAGS.map((name) => [name, control(name).checked])),
      ...bombs.read(),
      scoring: control("scoring").value,
      first_lead: control("first_lead").value,
      three_player_deal: numberIn("three_player_deal"),
      peeks: numberIn("peeks"),
      instant_wins: ticked("instant_wins"),
      instant_win_price: numberIn("instant_win_price"),
      covers: ticked("covers"),
      place_prices: [0, 1].map((n) => numberIn(`place_prices ${n}`, usual.place_prices[n])),
      penalties: control("penalties").checked
        ? Object.fromEntries(
            Object.keys(PRICES()).map((name) => [name, numberIn(`penalties ${name}`)]),
          )
        : null,
      three_of_spades_win: numberIn("three_of_spades_win"),
      three_of_spades_left: numberIn("three_of_spades_left"),
      loss_cap: numberIn("loss_cap") || null,
    };
  }

  function keepConsistent() {
    const scoring = control("scoring").value;
    bombs.keepConsistent(control("pair_runs").checked);
    instantPrice.hidden = !ticked("instant_wins").length;
    placePrices.hidden = scoring !== "ranked";
    lastCardCover.hidden = scoring === "ranked" || scoring === "loser_pays";
    prices.hidden = !control("penalties").checked;
    frozenCover.hidden = !read().penalties?.frozen;
    covering.hidden = frozenCover.hidden && lastCardCover.hidden;
    const { penalties, covers, three_of_spades_win: times, three_of_spades_left: left } = read();
    const cap = control("loss_cap");
    const wasNeeded = cap.required;
    cap.required = !!penalties || covers.length > 0 || times > 1 || left > 0;
    if (cap.required && !wasNeeded) cap.value ||= String(priced.loss_cap);
    // The cap that the form filled in goes with its cause.
    if (wasNeeded && !cap.required && cap.value === String(priced.loss_cap))
      cap.value = cap.defaultValue;
    capNote.textContent = cap.required
      ? t("These payments need a cap, so that the chips set aside cover any loss.")
      : t("Leave this empty for no cap.");
  }

  element.addEventListener("change", keepConsistent);
  keepConsistent();
  return {
    element,
    /** The options that differ from the rule set's. */
    changes: () =>
      Object.fromEntries(
        Object.entries(read()).filter(([name, value]) => spelt(value) !== spelt(usual[name])),
      ),
  };
}

/** @param {string} title @param {Child[]} content */
function group(title, ...content) {
  return h("fieldset", {}, h("legend", {}, title), ...content);
}

/** The same text for equal values, whatever the order of their keys and names. @param {any} value @returns {string} */
function spelt(value) {
  if (!value || typeof value !== "object") return String(value);
  const names = Array.isArray(value) && typeof value[0] === "string";
  return String(
    (names
      ? [...value]
      : Object.entries(value).map(([key, one]) => `${key}(${spelt(one)})`)
    ).sort(),
  );
}
