// What ties a finished game's record to the public log, and to what I kept while I played.

/** @import { Record as GameRecord, SigningKeys } from "api" */
import { get } from "../base/api.js";
import { h, icon } from "../base/dom.js";
import { t } from "../base/language.js";
import { holdToReceipts, receiptLink, receiptsOf } from "./receipts.js";

/** @param {GameRecord} record One that has been found valid. */
export async function sealView(record) {
  const seal = /** @type {NonNullable<GameRecord["seal"]>} */ (record.seal);
  /** @type {SigningKeys} */
  const { keys } = await get("/keys");
  const listed = keys.some(({ key }) => key === seal.key);
  const held = holdToReceipts(record);
  const receipt = held?.receipt ?? receiptsOf(record.header.game).at(-1);
  return h(
    "div",
    "stack seal",
    finding(
      listed,
      listed
        ? t("Sealed as entry {n} of the public log.", { n: seal.index })
        : t("This record is sealed by a key that the service does not list."),
    ),
    held && finding(held.agrees, receiptNews(held.agrees, held.receipt.moveCount)),
    h(
      "details",
      { open: held?.agrees === false },
      h("summary", {}, t("The seal")),
      h(
        "p",
        "muted",
        t(
          "The service has signed this game into a log that anyone can watch. Keep the record, and you can prove any later change to it.",
        ),
      ),
      h(
        "dl",
        {},
        h("dt", {}, t("Signing key")),
        h("dd", {}, h("code", {}, seal.key)),
        h("dt", {}, t("Signed checkpoint")),
        h("dd", {}, h("code", "note", seal.checkpoint)),
      ),
      receipt && h("div", "row", receiptLink(receipt)),
    ),
  );
}

/** @param {boolean} agrees @param {number} n */
function receiptNews(agrees, n) {
  return agrees
    ? t("It agrees with the receipt that this browser kept at move {n}.", { n })
    : t("It differs from the receipt that this browser kept at move {n}. Download both.", { n });
}

/** @param {boolean} good @param {string} text */
function finding(good, text) {
  const look = good ? { class: "finding" } : { class: "finding loss", role: "alert" };
  return h("p", look, icon(good ? "check" : "close"), text);
}
