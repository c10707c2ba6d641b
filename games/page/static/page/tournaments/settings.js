// The fields of a tournament's name and terms, for opening one and for changing it.

/** @import { RuleSet, Tournament } from "api" */
/** @import { Terms } from "../lobby/terms-form.js" */
import { Problem } from "../base/api.js";
import { h } from "../base/dom.js";
import { checkbox, field, labelled, select } from "../base/forms.js";
import { t } from "../base/language.js";
import { levelChoices } from "../lobby/choices.js";
import { termsForm } from "../lobby/terms-form.js";

const USUAL = {
  rounds: 3,
  games_per_round: 1,
  entry_fee: 0,
  prizes: [50, 30, 20],
  max_players: 256,
  bot: /** @type {string | null} */ ("medium"),
  late_entry: false,
  private: true,
};

/** @typedef {Partial<typeof USUAL> & {terms?: Partial<Terms>}} Start */

/** @param {Partial<Tournament>} start */
export function aboutFields({ name, description = "" }) {
  return [
    field(t("Tournament’s name"), "name", { value: name }),
    labelled(
      t("Description (optional)"),
      h("textarea", { name: "description", rows: 3 }, description),
    ),
  ];
}

/** All that an entrant agrees to. @param {RuleSet[]} ruleSets @param {Start} given @param {boolean} inClub */
export function agreedFields(ruleSets, given, inClub) {
  const start = { ...USUAL, ...given };
  const terms = termsForm(ruleSets, start.terms);
  /** @param {string} label @param {keyof typeof USUAL} name @param {number} min @param {number} max */
  const figure = (label, name, min, max) =>
    field(label, name, { type: "number", min, max, value: Number(start[name]) });
  const bots = select("bot", [["", t("No bots")], ...levelChoices()], start.bot ?? "");
  const element = h(
    "div",
    "stack",
    terms.rules,
    h(
      "div",
      "pair",
      terms.players,
      labelled(t("Bots at short tables"), bots),
      figure(t("Rounds"), "rounds", 1, 30),
      figure(t("Games a round"), "games_per_round", 1, 10),
    ),
    terms.clock,
    h(
      "div",
      "pair",
      figure(t("Entry fee, in chips"), "entry_fee", 0, 1e6),
      figure(t("Most entrants"), "max_players", 2, 256),
    ),
    field(t("Prizes by rank, in per cent"), "prizes", { value: start.prizes.join(", ") }),
    checkbox(t("Latecomers may enter in the first half"), "late_entry", start.late_entry),
    !inClub && checkbox(t("Private: only for those given the link"), "private", start.private),
  );

  /** @param {Record<string, string>} values */
  const read = (values) => ({
    terms: terms.read(),
    rounds: Number(values.rounds),
    games_per_round: Number(values.games_per_round),
    entry_fee: Number(values.entry_fee),
    max_players: Number(values.max_players),
    prizes: sharesIn(values.prizes),
    bot: values.bot || null,
    late_entry: "late_entry" in values,
    private: inClub || "private" in values,
  });
  return { element, read };
}

/** @param {string} typed */
function sharesIn(typed) {
  const shares = typed.split(/[\s,;/%]+/).filter(Boolean);
  if (shares.every((share) => /^\d+$/.test(share))) return shares.map(Number);
  throw new Problem(400, { errors: { prizes: [t("Give whole numbers, such as 50, 30, 20.")] } });
}
