// My drills, the one that is due first.

/** @import { Drill, Insights } from "api" */
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { moment, plural, t, term } from "../base/language.js";
import { go } from "../base/router.js";
import { me } from "../base/session.js";
import { button, openDialog, panel, tool } from "../base/widgets.js";
import { ruleBook } from "../cards/rules.js";
import { RULE_SETS } from "../cards/terms.js";
import { drillView } from "./drill.js";
import { learnFrame, nothingReviewed } from "./frame.js";

/** @type {import("../base/router.js").Screen} */
export async function drills() {
  /** @type {[{results: Drill[]}, Insights] | null} */
  const found = me && (await Promise.all([get("/me/drills?limit=1"), get("/me/insights")]));
  const drill = found?.[0].results[0];
  if (!found || !drill) {
    const promise = t("Each mistake that a review finds comes back here, until you play it right.");
    return learnFrame(nothingReviewed(promise));
  }
  const due = found[1].drills_due;
  if (!due) return learnFrame(allDone(drill));
  const onward = (/** @type {string} */ look) =>
    button(t("Continue"), () => go("/learn/drills", { replace: true }), look);
  return learnFrame(
    h(
      "div",
      "drill-head",
      h(
        "div",
        {},
        h("b", {}, t("Find a better move")),
        h(
          "small",
          {},
          plural("{n} drill is due", "{n} drills are due", { n: due }),
          ` · ${term(RULE_SETS, drill.view.ruleset)}`,
        ),
      ),
      tool("rules", t("Rules"), () =>
        openDialog(t("Rules"), ...ruleBook(drill.view.rules, drill.view)),
      ),
    ),
    drillView(drill, { practice: false, onward }),
  );
}

/** @param {Drill} next */
function allDone(next) {
  return panel(
    t("No drill is due"),
    h("p", {}, t("The next one comes back on {day}.", { day: moment(next.due_at) })),
    h(
      "div",
      "row",
      h("a", { class: "button primary", href: "/" }, t("Play a game")),
      h("a", { class: "button", href: "/account/games" }, t("My finished games")),
    ),
  );
}
