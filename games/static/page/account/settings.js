import { send } from "../base/api.js";
import { h } from "../base/dom.js";
import { checkbox, field, form, labelled, select } from "../base/forms.js";
import { LANGUAGES, t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { go, redraw } from "../base/router.js";
import { button, openDialog, panel } from "../base/widgets.js";
import { newPasswordField, passwordField, usernameField } from "./access.js";
import { accountFrame, signedIn } from "./frame.js";

/** @type {import("../base/router.js").Screen} */
export function settings() {
  const me = signedIn();
  return accountFrame(
    panel(t("emailSettings"), emailForm()),
    panel(t("username"), form([usernameField(me.username)], t("rename"), save)),
    !me.guest && panel(t("password"), passwordForm()),
    panel(
      t("deleteAccount"),
      h("p", "muted", t("deleteAbout")),
      h("div", "row", button(t("deleteAccount"), askToDelete, "danger")),
    ),
  );
}

/** @param {object} changes */
async function save(changes) {
  await send("PATCH", "/me", changes);
  await redraw();
  toast(t("saved"));
}

function emailForm() {
  const me = signedIn();
  const fields = [
    field(t("email"), "email", {
      type: "email",
      value: me.email,
      autocomplete: "email",
      required: false,
    }),
    me.email &&
      h(
        "p",
        me.email_confirmed ? "gain" : "muted",
        t(me.email_confirmed ? "emailConfirmed" : "emailUnconfirmed"),
      ),
    checkbox(t("notifyByEmail"), "notify_by_email", me.notify_by_email),
    labelled(t("mailLanguage"), select("language", Object.entries(LANGUAGES), me.language)),
  ];
  return form(fields, t("save"), (values) =>
    save({
      email: values.email || null,
      notify_by_email: "notify_by_email" in values,
      language: values.language,
    }),
  );
}

function passwordForm() {
  const fields = [
    passwordField(t("oldPassword"), "old_password"),
    newPasswordField(),
    h("p", "muted", t("passwordAbout")),
  ];
  const element = form(fields, t("changePassword"), async (values) => {
    await send("POST", "/me/password", values);
    element.reset();
    return t("passwordChanged");
  });
  return element;
}

function askToDelete() {
  const fields = [h("p", {}, t("deleteAbout")), !signedIn().guest && passwordField(t("password"))];
  /** @param {object} values */
  const erase = async (values) => {
    await send("DELETE", "/me", values);
    await go("/");
  };
  openDialog(t("deleteAccount"), form(fields, t("deleteForGood"), erase, "danger"));
}
