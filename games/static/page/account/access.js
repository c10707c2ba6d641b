// Signing up and in, and the screens that mails link to.

/** @import { Screen } from "../base/router.js" */
import { send } from "../base/api.js";
import { h } from "../base/dom.js";
import { field, form } from "../base/forms.js";
import { t } from "../base/language.js";
import { complain, toast } from "../base/messages.js";
import { go } from "../base/router.js";
import { me } from "../base/session.js";
import { sheet } from "../base/widgets.js";

/** @param {string} [value] */
export function usernameField(value) {
  return field(t("username"), "username", {
    autocomplete: "username",
    autocapitalize: "none",
    value,
  });
}

/** @param {string} label @param {string} name */
export function passwordField(label, name = "password") {
  return field(label, name, { type: "password", autocomplete: "current-password" });
}

export function newPasswordField() {
  return field(t("newPassword"), "password", { type: "password", autocomplete: "new-password" });
}

/** Where to go once signed in, which is never another site. @param {URLSearchParams} params */
function destination(params) {
  const next = params.get("next") ?? "";
  return /^\/\w/.test(next) ? next : "/";
}

/** @type {Screen} */
export function signUp({ params }) {
  const email = field(t("optionalEmail"), "email", {
    type: "email",
    autocomplete: "email",
    required: false,
  });
  return sheet(
    t(me?.guest ? "keepAccount" : "signUp"),
    h("p", "muted", t(me?.guest ? "keepAccountAbout" : "signUpAbout")),
    form([usernameField(), newPasswordField(), email], t("signUp"), async (values) => {
      if (me?.guest) {
        const { username, password } = values;
        await send("POST", "/me/password", { username, password });
        // The account stands even if the address is refused, which the settings can mend.
        if (values.email) await send("PATCH", "/me", { email: values.email }).catch(complain);
      } else {
        await send("POST", "/accounts", { ...values, session: true });
      }
      await go(destination(params));
    }),
    h("a", { href: `/sign-in${location.search}` }, t("haveAccount")),
  );
}

/** @type {Screen} */
export function signIn({ params }) {
  return sheet(
    t("signIn"),
    me?.guest && h("p", "muted", t("guestWarning")),
    form([usernameField(), passwordField(t("password"))], t("signIn"), async (values) => {
      await send("POST", "/session", values);
      await go(destination(params));
    }),
    h(
      "div",
      "row",
      h("a", { href: `/sign-up${location.search}` }, t("signUp")),
      h("a", { href: "/forgot-password" }, t("forgotPassword")),
    ),
  );
}

/** @type {Screen} */
export function forgotPassword() {
  const email = field(t("email"), "email", { type: "email", autocomplete: "email" });
  return sheet(
    t("resetPassword"),
    form([email], t("sendLink"), async (values) => {
      await send("POST", "/password-resets", values);
      return t("resetSent");
    }),
  );
}

/** @type {Screen} */
export function resetPassword({ params }) {
  return sheet(
    t("resetPassword"),
    form([newPasswordField()], t("setPassword"), async ({ password }) => {
      await send("POST", "/password-resets/confirm", {
        token: params.get("token") ?? "",
        password,
      });
      await go("/sign-in", { replace: true });
      toast(t("passwordChanged"));
    }),
    h("a", { href: "/forgot-password" }, t("askNewLink")),
  );
}

/** It takes a click, so that a mail scanner which opens the link confirms nothing. @type {Screen} */
export function confirmEmail({ params }) {
  return sheet(
    t("confirmEmail"),
    form([], t("confirmEmail"), async () => {
      await send("POST", "/email-confirmations", { token: params.get("token") ?? "" });
      await go(me ? "/account/settings" : "/", { replace: true });
      toast(t("emailConfirmed"));
    }),
  );
}
