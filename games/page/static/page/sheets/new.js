/** @import { Club, ClubMember } from "api" */
import { API, get, post } from "../base/api.js";
import { h } from "../base/dom.js";
import { field, form, labelled, select } from "../base/forms.js";
import { t } from "../base/language.js";
import { go } from "../base/router.js";
import { ensureAccount } from "../base/session.js";
import { sheet } from "../base/widgets.js";
import { loadRuleSets } from "../lobby/choices.js";
import { termsForm } from "../lobby/terms-form.js";

/** With `?club=`, under a club's terms. @type {import("../base/router.js").Screen} */
export async function newSheet({ params }) {
  const id = params.get("club");
  const path = id && `/clubs/${encodeURIComponent(id)}`;
  /** @type {[import("api").RuleSet[], Club | null, string[]]} */
  const [ruleSets, club, members] = await Promise.all([
    loadRuleSets(),
    path ? get(path) : null,
    path ? usernames(`${path}/members?limit=200`) : [],
  ]);
  const terms = termsForm(ruleSets, club?.terms);
  const seats = [1, 2, 3, 4].map((n) => seatFields(n, members));
  const stake = { type: "number", min: 1, max: 1e6, value: club?.terms.stake || 1 };

  /** @param {Record<string, string>} values */
  async function start(values) {
    const { ruleset, options } = terms.read();
    await ensureAccount();
    const made = await post("/sheets", {
      players: seats.flatMap(({ read }) => read() ?? []),
      ruleset,
      options,
      stake: Number(values.stake),
      club: club?.id,
    });
    await go(`/sheets/${made.id}`);
  }

  const fields = [
    club && h("p", "muted", t("It counts in the standings of {club}.", { club: club.name })),
    h("p", "muted", t("Two to four players, in the order in which they take turns.")),
    h("div", "pair", ...seats.map(({ element }) => element)),
    terms.rules,
    field(t("A stake is worth"), "stake", stake),
  ];
  return sheet(t("New score sheet"), form(fields, t("Start the sheet"), start, "primary large"));
}

/** A member of the club, or else a name. @param {number} n @param {string[]} members */
function seatFields(n, members) {
  const label = t("Player {n}", { n });
  const name = h("input", {
    name: "players",
    maxlength: 40,
    required: n <= 2,
    autocomplete: "off",
  });
  const typed = labelled(members.length ? t("Name") : label, name);
  /** @type {[string, string][]} */
  const choices = [
    ["", t("Not a member")],
    ...members.map((one) => /** @type {[string, string]} */ ([one, one])),
  ];
  const member = select("member", choices, "");
  member.addEventListener("change", () => (typed.hidden = !!member.value));
  return {
    element: h("div", "stack", members.length > 0 && labelled(label, member), typed),
    read: () =>
      member.value ? { username: member.value } : name.value.trim() ? { name: name.value } : null,
  };
}

/** @param {string} path @returns {Promise<string[]>} */
async function usernames(path) {
  /** @type {{results: ClubMember[], next: string | null}} */
  const { results, next } = await get(path);
  const rest = next ? await usernames(next.slice(next.indexOf(`${API}/`) + API.length)) : [];
  return [...results.flatMap(({ player }) => player.username ?? []), ...rest];
}
