/** @import { SheetSummary } from "api" */
import { query } from "../base/api.js";
import { h } from "../base/dom.js";
import { listed, moment, t, term } from "../base/language.js";
import { me } from "../base/session.js";
import { paged, sheet } from "../base/widgets.js";
import { RULE_SETS } from "../cards/terms.js";
import { namesOn } from "./naming.js";

/** Mine, or with `?club=` a club's. @type {import("../base/router.js").Screen} */
export async function sheets({ params }) {
  const filter = query({ club: params.get("club") });
  const list = h("ul", "games");
  const more = me && (await paged(`/sheets${filter}`, (some) => list.append(...some.map(line))));
  return sheet(
    t("Score sheets"),
    h(
      "p",
      "muted",
      t(
        "Playing with real cards? Tap who went out, and the sheet prices every two, chop and frozen hand.",
      ),
    ),
    h("a", { class: "button primary large", href: `/sheets/new${filter}` }, t("New score sheet")),
    list,
    more,
  );
}

/** @param {SheetSummary} summary */
function line(summary) {
  const when = `${term(RULE_SETS, summary.ruleset)} · ${moment(summary.created_at)}`;
  const text = h("div", {}, h("b", {}, listed(namesOn(summary))), h("small", {}, when));
  return h("li", {}, h("a", { href: `/sheets/${summary.id}` }, text));
}
