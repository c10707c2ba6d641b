// Disowning a sheet, which one who has left its club may do without reading it.

import { post } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { button, confirmThen, sheet } from "../base/widgets.js";

/**
 * The server does not say whether the sheet exists, so anyone who may be named on it can try.
 * @param {string} path @param {boolean} mayBeNamed
 */
export function absentView(path, mayBeNamed) {
  const why = t(
    "There is no such score sheet, or its link has been replaced. A club’s sheet is only for its members.",
  );
  return sheet(
    t("Score sheet"),
    h("p", {}, why),
    mayBeNamed &&
      h("p", {}, t("If it names you and you have left its club, you can still disown it.")),
    mayBeNamed && disownButton(path, () => toast(t("You have disowned the sheet."))),
  );
}

/** @param {string} path @param {() => unknown} done */
export function disownButton(path, done) {
  const warning = t("The whole sheet then leaves the club’s standings, for good.");
  return button(t("Disown"), () =>
    confirmThen(t("Disown"), warning, () => post(`${path}/disown`).then(done)),
  );
}
