// A private table for me and one other player, or a program, in two taps.

/** @import { Player } from "api" */
import { post, query, randomText } from "../base/api.js";
import { h } from "../base/dom.js";
import { form, labelled, select } from "../base/forms.js";
import { t } from "../base/language.js";
import { go } from "../base/router.js";
import { ensureAccount } from "../base/session.js";
import { button, openDialog } from "../base/widgets.js";
import { loadRuleSets, ruleSetSelect } from "../lobby/choices.js";

const LIVE_SECONDS = 120;
const SLOW_SECONDS = 86_400;

/** @param {Player} player @param {string} look */
export function inviteButton(player, look = "") {
  const label = player.program ? t("Challenge") : t("Invite");
  return button(label, () => showInvitation(player), look);
}

/** @param {Player} player */
async function showInvitation({ username, program }) {
  const name = username ?? "";
  const pace = select("turn", [
    [LIVE_SECONDS, t("Now, two minutes a turn")],
    [SLOW_SECONDS, t("At leisure, a day a turn")],
  ]);
  const table = select("others", [
    [0, t("Just the two of us")],
    [2, t("With two bots")],
  ]);
  const fields = [
    labelled(t("Rule set"), ruleSetSelect(await loadRuleSets())),
    labelled(t("Who plays"), table),
    !program && labelled(t("When"), pace),
  ];
  /** @param {Record<string, string>} values */
  async function send({ ruleset, others }) {
    await ensureAccount();
    const game = await post("/games", {
      ruleset,
      players: 2 + Number(others),
      invite: [name],
      bots: Array(Number(others)).fill("medium"),
      private: true,
      clock: { turn_seconds: Number(pace.value) },
      client_seed: randomText(),
    });
    await go(`/play/${game.id}`, { game });
  }
  openDialog(
    program ? t("Challenge {name}", { name }) : t("Invite {name}", { name }),
    program && h("p", "muted", t("It is a program, so your rating will not change.")),
    form(fields, program ? t("Send the challenge") : t("Send the invitation"), send),
    h("a", { href: `/new${query({ invite: name })}` }, t("Choose a stake, a clock or house rules")),
  );
}
