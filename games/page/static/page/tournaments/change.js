// Changing a tournament before its start.

/** @import { Tournament } from "api" */
import { get, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { form } from "../base/forms.js";
import { t } from "../base/language.js";
import { go } from "../base/router.js";
import { sheet } from "../base/widgets.js";
import { loadRuleSets } from "../lobby/choices.js";
import { scheduleFields } from "./schedule.js";
import { aboutFields, agreedFields } from "./settings.js";

/** @type {import("../base/router.js").Screen} */
export async function changeTournament({ id }) {
  const path = `/tournaments/${id}`;
  /** @type {[Tournament, import("api").RuleSet[]]} */
  const [tournament, ruleSets] = await Promise.all([get(path), loadRuleSets()]);
  const isFixed = tournament.entrants > (tournament.you ? 1 : 0);
  const schedule = scheduleFields(tournament);
  const agreed = !isFixed && agreedFields(ruleSets, tournament, !!tournament.club);
  const fields = [
    ...aboutFields(tournament),
    schedule.element,
    agreed
      ? agreed.element
      : h(
          "p",
          "muted",
          t(
            "Others have entered, so the terms are fixed and the start can only be later. They are told of a change, and may leave.",
          ),
        ),
  ];

  /** @param {Record<string, string>} values */
  async function save(values) {
    const { name, description } = values;
    const { repeat, ...start } = schedule.read(values);
    // Given together with a start, a repeat takes that time for every week.
    const apart = repeat && tournament.repeat && !("for_good" in values);
    const changes = { name, description, ...start, ...(agreed && agreed.read(values)) };
    await send("PATCH", path, apart ? changes : { ...changes, repeat });
    if (apart) await send("PATCH", path, { repeat });
    await go(path, { replace: true });
  }

  return sheet(
    t("Change the tournament"),
    form(fields, t("Save the changes"), save, "primary large"),
    h("a", { href: path }, t("Back to the tournament")),
  );
}
