// The rules of each rule set, with no table.

import { Problem, query } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { labelled, select } from "../base/forms.js";
import { t, term } from "../base/language.js";
import { preferences } from "../base/storage.js";
import { ruleBook } from "../cards/rules.js";
import { RULE_SETS } from "../cards/terms.js";
import { loadRuleSets } from "../lobby/choices.js";
import { learnFrame } from "./frame.js";

/** @type {import("../base/router.js").Screen} */
export async function rulesScreen({ params }) {
  const ruleSets = await loadRuleSets();
  const asked = params.get("ruleset");
  if (asked && !ruleSets.some(({ name }) => name === asked))
    throw new Problem(404, { detail: t("There is no such rule set.") });
  const menu = select(
    "ruleset",
    ruleSets.map(({ name }) => [name, term(RULE_SETS, name)]),
    asked ?? preferences.get("ruleset"),
  );
  const book = h("article", "panel");

  function show() {
    const { name, description, rules } = ruleSets[menu.selectedIndex];
    fill(
      book,
      h("h2", {}, t("Rules: {name}", { name: term(RULE_SETS, name) })),
      h("p", "notice", description),
      ...ruleBook(rules),
    );
  }

  menu.addEventListener("change", () => {
    history.replaceState(null, "", location.pathname + query({ ruleset: menu.value }));
    show();
  });
  show();
  return learnFrame(labelled(t("Rule set"), menu), book);
}
