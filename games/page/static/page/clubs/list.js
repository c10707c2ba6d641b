/** @import { Club } from "api" */
import { get } from "../base/api.js";
import { h } from "../base/dom.js";
import { t, term } from "../base/language.js";
import { me } from "../base/session.js";
import { sheet } from "../base/widgets.js";
import { CLUB_ROLES, manages, sizeOf } from "./naming.js";

/** @type {import("../base/router.js").Screen} */
export async function myClubs() {
  /** @type {Club[]} */
  const clubs = me ? (await get("/clubs")).results : [];
  return sheet(
    t("Clubs"),
    clubs.length > 0 && h("ul", "games", ...clubs.map(line)),
    h(
      "p",
      clubs.length ? "muted" : "",
      t(
        "A club is a private home for your family or friends, with its own rules, tables, events and standings. To join one, ask for its invite link.",
      ),
    ),
    h("a", { class: "button primary", href: "/clubs/new" }, t("New club")),
  );
}

/** @param {Club} club */
function line(club) {
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/clubs/${club.id}` },
      h("div", {}, h("b", {}, club.name), h("small", {}, sizeOf(club))),
      club.you && manages(club) && h("span", "badge", term(CLUB_ROLES, club.you.role)),
    ),
  );
}
