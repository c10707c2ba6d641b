/** @import { Sheet, SheetSummary } from "api" */
import { t } from "../base/language.js";
import { me } from "../base/session.js";

/** By seat. @param {SheetSummary} sheet */
export function namesOn({ players }) {
  return players.map(({ name }) => name ?? t("Former player"));
}

/** @param {Sheet} sheet @returns {import("../table/reckoning.js").Company} */
export function companyOn(sheet) {
  const names = namesOn(sheet);
  return {
    name: (seat) => names[seat],
    isMe: (seat) => !!me && sheet.players[seat].player?.id === me.id,
    chips: 0,
    cap: sheet.rules.loss_cap,
  };
}
