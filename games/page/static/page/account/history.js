// My finished games, between two days if I choose.

/** @import { Game } from "api" */
import { query } from "../base/api.js";
import { h } from "../base/dom.js";
import { field, form } from "../base/forms.js";
import { t, tIn } from "../base/language.js";
import { go } from "../base/router.js";
import { paged, panel } from "../base/widgets.js";
import { gameLine } from "../lobby/game-line.js";
import { accountFrame, signedIn } from "./frame.js";

/** @type {import("../base/router.js").Screen} */
export async function myHistory({ params }) {
  signedIn();
  const [from, to] = [params.get("from"), params.get("to")];
  const [since, until] = [midnight(from, 0), midnight(to, 1)];
  const list = h("ul", "games");
  const more = await paged(
    `/games${query({ mine: "true", status: "finished", since, until })}`,
    (/** @type {Game[]} */ games) => list.append(...games.map((game) => gameLine(game))),
  );
  const days = h(
    "div",
    "pair",
    dayField(tIn("day", "From"), "from", from),
    dayField(tIn("day", "To"), "to", to),
  );
  const none =
    since || until ? t("None of them began on those days.") : t("You have finished no game yet.");
  return accountFrame(
    h(
      "div",
      "row",
      h("a", { class: "button", href: "/learn/progress" }, t("Luck and skill")),
      h("a", { class: "button", href: "/learn/drills" }, t("Drills")),
    ),
    panel(
      t("My finished games"),
      form([days], t("Show these days"), (values) => go(location.pathname + query(values)), ""),
      list.childElementCount ? list : h("p", "muted", none),
      more,
    ),
  );
}

/** @param {string} label @param {string} name @param {string | null} value */
function dayField(label, name, value) {
  return field(label, name, { type: "date", value, max: "9999-12-30", required: false });
}

/** Where the reader is. Null for what is not a day. @param {string | null} day @param {number} daysLater */
function midnight(day, daysLater) {
  const at = new Date(`${day}T00:00`);
  at.setDate(at.getDate() + daysLater);
  return at.toJSON();
}
