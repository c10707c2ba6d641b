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

/** @param {string | null} [value] */
export function usernameField(value) {
  return field(t("Username"), "username", {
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
  return field(t("New password (8 characters or more)"), "password", {
    type: "password",
    autocomplete: "new-password",
  });
}

/** Where to go once signed in, which is never another site. @param {URLSearchParams} params */
function destination(params) {
  const next = params.get("next") ?? "";
  return /^\/\w/.test(next) ? next : "/";
}

/** @type {Screen} */
export function signUp({ params }) {
  const email = field(t("Email address (optional, to reset a password)"), "email", {
    type: "email",
    autocomplete: "email",
    required: false,
  });
  return sheet(
    me?.guest ? t("Keep this account") : t("Sign up"),
    h(
      "p",
      "muted",
      me?.guest
        ? t(
            "You are playing as a guest. Choose a name and a password to keep your chips and games.",
          )
        : t("An account keeps your chips, games and rating on any device."),
    ),
    form([usernameField(), newPasswordField(), email], t("Sign up"), async (values) => {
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
    h("a", { href: `/sign-in${location.search}` }, t("I already have an account")),
  );
}

/** @type {Screen} */
export function signIn({ params }) {
  return sheet(
    t("Sign in"),
    me?.guest &&
      h(
        "p",
        "muted",
        t(
          "A guest has no password, so once you leave this guest account you cannot return to its chips and games.",
        ),
      ),
    form([usernameField(), passwordField(t("Password"))], t("Sign in"), async (values) => {
      await send("POST", "/session", values);
      await go(destination(params));
    }),
    h(
      "div",
      "row",
      h("a", { href: `/sign-up${location.search}` }, t("Sign up")),
      h("a", { href: "/forgot-password" }, t("I forgot my password")),
    ),
  );
}

/** @type {Screen} */
export function forgotPassword() {
  const email = field(t("Email address"), "email", { type: "email", autocomplete: "email" });
  return sheet(
    t("Reset your password"),
    form([email], t("Send me a link"), async (values) => {
      await send("POST", "/password-resets", values);
      return t("If that is an account’s confirmed address, a link is on its way.");
    }),
  );
}

/** @type {Screen} */
export function resetPassword({ params }) {
  return sheet(
    t("Reset your password"),
    form([newPasswordField()], t("Set the password"), async ({ password }) => {
      await send("POST", "/password-resets/confirm", {
        token: params.get("token") ?? "",
        password,
      });
      await go("/sign-in", { replace: true });
      toast(t("Your password has been changed."));
    }),
    h("a", { href: "/forgot-password" }, t("Ask for a new link")),
  );
}

/** It takes a click, so that a mail scanner which opens the link confirms nothing. @type {Screen} */
export function confirmEmail({ params }) {
  return sheet(
    t("Confirm my address"),
    form([], t("Confirm my address"), async () => {
      await send("POST", "/email-confirmations", { token: params.get("token") ?? "" });
      await go(me ? "/account/settings" : "/", { replace: true });
      toast(t("Your address is confirmed."));
    }),
  );
}
