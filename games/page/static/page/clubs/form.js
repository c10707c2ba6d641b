// Making a club, and changing it.

/** @import { Club } from "api" */
import { get, post, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { field, form, labelled } from "../base/forms.js";
import { t } from "../base/language.js";
import { go } from "../base/router.js";
import { ensureAccount } from "../base/session.js";
import { button, confirmThen, sheet } from "../base/widgets.js";
import { loadRuleSets } from "../lobby/choices.js";
import { termsForm } from "../lobby/terms-form.js";
import { backTo } from "./naming.js";

/** @type {import("../base/router.js").Screen} */
export async function newClub() {
  const save = async (/** @type {object} */ fields) => {
    await ensureAccount();
    return post("/clubs", fields);
  };
  return sheet(t("New club"), await clubForm(t("Make the club"), save));
}

/** @type {import("../base/router.js").Screen} */
export async function clubSettings({ id }) {
  const path = `/clubs/${id}`;
  /** @type {Club} */
  const club = await get(path);
  const dissolve = () =>
    confirmThen(
      t("Delete the club"),
      t("The club and its standings go for good. Everyone keeps their own games."),
      async () => {
        await send("DELETE", path);
        await go("/clubs");
      },
    );
  return sheet(
    t("Club settings"),
    backTo(club),
    await clubForm(t("Save"), (fields) => send("PATCH", path, fields), club),
    club.you?.role === "owner" && button(t("Delete the club"), dissolve, "quiet loss"),
  );
}

/** @param {string} label @param {(fields: object) => Promise<Club>} save @param {Club} [club] */
async function clubForm(label, save, club) {
  const terms = termsForm(await loadRuleSets(), club?.terms);
  const about = h("textarea", { name: "description", rows: 2 }, club?.description);
  const stakeInput = { type: "number", min: 0, max: 1e6, value: club?.terms.stake ?? 0 };
  const fields = [
    field(t("Club’s name"), "name", { value: club?.name }),
    labelled(t("Description (optional)"), about),
    h("h2", {}, t("The club’s rules")),
    terms.rules,
    h("div", "pair", terms.players, field(t("Stake, in chips"), "stake", stakeInput)),
    terms.clock,
  ];
  /** @param {Record<string, string>} values */
  async function submit({ name, description, stake }) {
    const saved = await save({
      name,
      description,
      terms: { ...terms.read(), stake: Number(stake) },
    });
    await go(`/clubs/${saved.id}`, { replace: true });
  }
  return form(fields, label, submit, "primary large");
}
