// All that the service holds of mine, and all that this browser has kept of its word.

import { API, Problem } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { language, plural, t } from "../base/language.js";
import { button, panel } from "../base/widgets.js";
import { allReceipts, receiptLink } from "./receipts.js";

/** Long enough for a browser to ask where to save. */
const SAVING_MS = 60_000;

export function myDataPanel() {
  return panel(
    t("My data"),
    h(
      "p",
      "muted",
      t(
        "One signed zip of your profile, statement, messages and the record of every game. “tienlen verify” checks all of it offline.",
      ),
    ),
    h("div", "row", button(t("Download all my data"), downloadExport)),
    receiptsList(),
  );
}

/** Not a plain link, which would tell nothing of a refusal. */
async function downloadExport() {
  let response, zip;
  try {
    response = await fetch(`${API}/me/export`, { headers: { "Accept-Language": language() } });
    if (!response.ok) throw await Problem.of(response);
    zip = await response.blob();
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(0);
  }
  const href = URL.createObjectURL(zip);
  const download = response.headers.get("Content-Disposition")?.split('"')[1];
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** They are here too, as a game's own screen is no help once the service denies the game. */
function receiptsList() {
  const games = [...Map.groupBy(allReceipts().toReversed(), ({ game }) => game)];
  const list = h("ul", "lines receipts");
  const draw = () => fill(list, ...games.map(([id, receipts]) => receiptsLine(id, receipts)));
  const summary = plural(
    "Receipts of {n} game, kept in this browser",
    "Receipts of {n} games, kept in this browser",
    { n: games.length },
  );
  return games.length > 0 && h("details", { ontoggle: draw }, h("summary", {}, summary), list);
}

/** @param {string} id @param {import("./receipts.js").Receipt[]} receipts */
function receiptsLine(id, receipts) {
  const links = receipts.map((receipt) =>
    receiptLink(
      receipt,
      receipt.moveCount ? t("Move {n}", { n: receipt.moveCount }) : t("The deal"),
    ),
  );
  return h(
    "li",
    {},
    h("a", { href: `/play/${id}` }, t("Game {id}", { id: id.slice(0, 8) })),
    h("div", "row", ...links),
  );
}
