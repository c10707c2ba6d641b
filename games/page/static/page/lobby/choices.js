// What the lobby's forms offer.

/** @import { RuleSet } from "api" */
import { get } from "../base/api.js";
import { select } from "../base/forms.js";
import { term } from "../base/language.js";
import { preferences } from "../base/storage.js";
import { LEVELS, RULE_SETS } from "../cards/terms.js";

/** The API refuses bots at a higher stake, or with more chips at risk. */
export const MOST_STAKE_WITH_BOTS = 100;
export const MOST_HOLD_WITH_BOTS = 1000;

/** @returns {[string, string][]} */
export function levelChoices() {
  return Object.entries(LEVELS());
}

/** @returns {Promise<RuleSet[]>} */
export async function loadRuleSets() {
  return (await get("/rulesets")).results;
}

/** A menu that remembers its last choice. @param {string} name @param {[string, string][]} choices @param {string} [usual] */
export function rememberingSelect(name, choices, usual) {
  const menu = select(name, choices, preferences.get(name) ?? usual);
  menu.addEventListener("change", () => preferences.set(name, menu.value));
  return menu;
}

/** @param {RuleSet[]} ruleSets @param {string} [chosen] Instead of the last choice. */
export function ruleSetSelect(ruleSets, chosen) {
  const menu = rememberingSelect(
    "ruleset",
    ruleSets.map(({ name }) => [name, term(RULE_SETS, name)]),
  );
  if (chosen) menu.value = chosen;
  menu.dataset.leads = "";
  return menu;
}
