// What a club's roles, size and terms are called.

/** @import { Club } from "api" */
import { h } from "../base/dom.js";
import { duration, plural, t, term } from "../base/language.js";
import { houseRules } from "../cards/options.js";
import { RULE_SETS } from "../cards/terms.js";

export const CLUB_ROLES = () => ({ owner: t("Owner"), admin: t("Admin"), member: t("Member") });

/** @param {Club} club */
export function manages({ you }) {
  return you?.role === "owner" || you?.role === "admin";
}

/** @param {Club} club */
export function sizeOf({ member_count }) {
  return plural("{n} member", "{n} members", { n: member_count });
}

/** @param {Club} club */
export function clubTerms({ terms }) {
  const summary = [
    term(RULE_SETS, terms.ruleset),
    plural("{n} player", "{n} players", { n: terms.players }),
    terms.stake ? t("Stake {n}", { n: terms.stake }) : t("No stake"),
    t("{time} a turn", { time: duration(terms.clock.turn_seconds, "short") }),
  ];
  // A line breaks only between the parts.
  const line = summary.map((part) => part.replaceAll(" ", "\u00a0")).join(" · ");
  const rules = houseRules({ house_rules: terms.options }).map((rule) => h("li", {}, rule));
  return h("div", "terms", h("p", {}, line), h("ul", "house-rules", ...rules));
}

/** The club's name and description, on felt. @param {Club} club @param {import("../base/dom.js").Child[]} content */
export function banner(club, ...content) {
  return h(
    "section",
    "club-banner stack",
    h("h1", {}, club.name),
    club.description && h("p", "club-about", club.description),
    clubTerms(club),
    ...content,
  );
}

/** @param {Club} club */
export function backTo(club) {
  return h("a", { class: "club-back", href: `/clubs/${club.id}` }, `‹ ${club.name}`);
}
