// My luck and my skill, over my reviewed games.

/** @import { Insights } from "api" */
import { get, query } from "../base/api.js";
import { h } from "../base/dom.js";
import { labelled, select } from "../base/forms.js";
import { language, number, plural, t, term } from "../base/language.js";
import { go } from "../base/router.js";
import { me } from "../base/session.js";
import { grid, panel } from "../base/widgets.js";
import { RULE_SETS } from "../cards/terms.js";
import { hundredths } from "../review/verdicts.js";
import { learnFrame, nothingReviewed } from "./frame.js";
import { luckChart } from "./luck-chart.js";

const MONTHS_SHOWN = 12;

const KINDS = () => ({
  missed_going_out: t("Missing a chance to go out"),
  let_last_card_out: t("Letting a last card out"),
  kept_two_too_long: t("Keeping a two too long"),
  spent_two_early: t("Spending a two too early"),
  broke_bomb: t("Breaking up a bomb"),
  broke_run: t("Breaking up a run"),
  broke_set: t("Splitting a pair or a triple"),
  passed_up_lead: t("Passing with the lead to win"),
  passed_up_discard: t("Passing when cards could be shed"),
});

/** @type {import("../base/router.js").Screen} */
export async function progress({ params }) {
  const ruleset = params.get("ruleset");
  /** @type {Insights | null} */
  const insights = me && (await get(`/me/insights${query({ ruleset })}`));
  if (!insights?.games) {
    const promise = t("See how much of your results is the deal, and how much is your play.");
    return learnFrame(nothingReviewed(promise));
  }
  const { drills_due: due, rulesets } = insights;
  return learnFrame(
    rulesets.length > 1 && ruleSetMenu(rulesets, ruleset),
    totals(insights),
    panel(
      t("Luck and skill"),
      h(
        "p",
        "muted",
        t(
          "In stakes a game. Luck is what your hand was worth as dealt. The less you lose in play, the better you played.",
        ),
      ),
      h("h3", {}, t("Your latest reviewed games")),
      gamesChart(insights),
      ...byMonth(insights),
    ),
    panel(
      t("Your commonest mistakes"),
      mistakes(insights),
      due > 0 &&
        h(
          "a",
          { class: "button primary", href: "/learn/drills" },
          plural("{n} drill is due", "{n} drills are due", { n: due }),
        ),
    ),
  );
}

/** @param {string[]} played @param {string | null} chosen */
function ruleSetMenu(played, chosen) {
  /** @type {[string, string][]} */
  const choices = played.map((name) => [name, term(RULE_SETS, name)]);
  const menu = select("ruleset", [["", t("All rule sets")], ...choices], chosen);
  menu.addEventListener("change", () =>
    go(location.pathname + query({ ruleset: menu.value }), { replace: true }),
  );
  return labelled(t("Rule set"), menu);
}

/** @param {Insights} insights */
function totals({ games, luck, loss }) {
  const figures = [
    [t("Games"), number(games)],
    [t("Luck"), hundredths(luck, "exceptZero")],
    [t("Lost in play"), hundredths(loss)],
  ].map(([name, value]) => h("div", "panel", h("dt", {}, name), h("dd", {}, value)));
  return h("dl", "totals", ...figures);
}

/** @param {Insights} insights */
function gamesChart({ recent }) {
  return luckChart(
    recent.map(({ game, finished_at, luck, loss }) => ({
      label: new Date(finished_at).toLocaleDateString(language(), { dateStyle: "medium" }),
      href: `/replay/${game}?review=1`,
      luck,
      loss,
    })),
  );
}

/** @param {Insights} insights */
function byMonth({ months }) {
  const shown = months.slice(-MONTHS_SHOWN).map((row) => ({
    ...row,
    label: new Date(`${row.month}-01T00:00`).toLocaleDateString(language(), {
      month: "short",
      year: "numeric",
    }),
  }));
  const rows = shown
    .toReversed()
    .map(({ label, games, luck, loss }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        h("td", {}, number(games)),
        h("td", {}, hundredths(luck, "exceptZero")),
        h("td", {}, hundredths(loss)),
      ),
    );
  const headings = [t("Month"), t("Games"), t("Luck"), t("Lost in play")];
  return [
    h("h3", {}, t("By month")),
    shown.length > 1 && luckChart(shown),
    grid(headings, h("tbody", {}, ...rows), "review-totals"),
  ];
}

/** @param {Insights} insights */
function mistakes({ mistakes: kinds, drills }) {
  if (!kinds.length)
    return h("p", "muted", drills ? t("They are of no one kind.") : t("No mistake was found."));
  const rows = kinds.map(({ code, count }) =>
    h("li", { "--share": count / kinds[0].count }, term(KINDS, code), h("b", {}, number(count))),
  );
  return h("ol", "kinds", ...rows);
}
