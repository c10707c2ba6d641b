// A finished game's record: its verdict, its download, and what proves the deal.

/** @import { Game, Record as GameRecord, Verdict } from "api" */
import { API, patiently, send } from "../base/api.js";
import { fill, h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { explain } from "../base/messages.js";
import { button, panel } from "../base/widgets.js";
import { showRules } from "../cards/rules.js";
import { sealView } from "../proof/seal.js";

/** @param {GameRecord} record @param {number} count How many moves have been made. */
export function handsAfter({ hands, moves }, count) {
  const played = new Set(moves.slice(0, count).flatMap((move) => move.cards));
  return hands.map((hand) => hand.filter((card) => !played.has(card)));
}

/** @param {Game} game @param {string} path The record's. @param {GameRecord | Promise<GameRecord>} record */
export function recordPanel(game, path, record) {
  const verdict = h("p", { class: "verdict", role: "status" }, t("Checking the record…"));

  async function check() {
    /** @type {Verdict} */
    const { valid, problems, warnings = [] } = await send("POST", "/verify", await record);
    const seal = valid && (await sealView(await record));
    verdict.classList.add(valid ? "gain" : "loss");
    fill(
      verdict,
      icon(valid ? "check" : "close"),
      valid
        ? t("Verified: the shuffle, every move and the payments check out.")
        : t("This record is not valid. {why}", { why: problems[0].detail }),
    );
    if (seal) verdict.after(seal);
    for (const { detail } of warnings.toReversed())
      verdict.after(h("p", "loss", t("Warning: {why}", { why: detail })));
  }
  const waiting = () => fill(verdict, t("The record will be checked when the connection is back."));
  patiently(check, () => verdict.isConnected, waiting).catch((error) =>
    fill(verdict, explain(error)),
  );

  const download = { class: "button", href: API + path, download: `tienlen-${game.id}.json` };
  return panel(
    t("Record"),
    verdict,
    h(
      "div",
      "row",
      h("a", download, t("Download the record")),
      button(t("Rules"), () => showRules(game)),
    ),
    proof(game),
  );
}

/** @param {Game} game */
function proof(game) {
  const facts = [
    [t("Commitment"), game.commitment],
    [t("Server’s seed"), game.server_seed],
    [t("Hash of the history"), game.head],
  ].flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, h("code", {}, value))]);
  return h(
    "details",
    {},
    h("summary", {}, t("How the deal is proved")),
    h(
      "p",
      "muted",
      t(
        "The server committed to its seed before it saw the players’ seeds. To check without it, run “tienlen verify” on the record.",
      ),
    ),
    h("dl", {}, ...facts),
  );
}
