// Signing up and in, and the screens that mails link to.

/** @import { Screen } from "../base/router.js" */
import { Problem, send } from "../base/api.js";
import { byId, h } from "../base/dom.js";
import { field, form } from "../base/forms.js";
import { t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { go } from "../base/router.js";
import { me, needsInvitation, refreshMe } from "../base/session.js";
import { sheet } from "../base/widgets.js";
import { wordAsHere } from "../push/panel.js";
import { codeIn, invitationField } from "./door.js";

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

/** @param {URLSearchParams} params Of a mailed link. */
function tokenIn(params) {
  const token = params.get("token");
  if (token) return token;
  throw new Problem(400, {
    detail: t("This link was cut short. Open the whole of it from the mail."),
  });
}

/** In place of a form that would push this account out, as after Back. @param {URLSearchParams} params */
function alreadyIn(params) {
  return sheet(
    t("You are signed in"),
    h(
      "p",
      {},
      t("This browser is signed in as {name}. To use another account, sign out first.", {
        name: me?.username ?? "",
      }),
    ),
    h(
      "div",
      "row",
      h("a", { class: "button primary", href: destination(params) }, t("Go on")),
      h("a", { class: "button", href: "/account" }, t("Account")),
    ),
  );
}

/** Whether this server sends any. */
export const HAS_MAIL = JSON.parse(byId("has-mail").textContent);

export function confirmationNote() {
  if (!HAS_MAIL)
    return h(
      "p",
      "notice",
      t("This server sends no mail, so a forgotten password cannot be reset here."),
    );
  return h(
    "p",
    "muted",
    t(
      "An address can reset your password only after you confirm it, by the link that is mailed to it.",
    ),
  );
}

/** @type {Screen} */
export function signUp({ params }) {
  if (me && !me.guest) return alreadyIn(params);
  const email = field(t("Email address (optional, to reset a password)"), "email", {
    type: "email",
    autocomplete: "email",
    value: me?.email,
    required: false,
  });
  const next = destination(params);
  const invitation =
    needsInvitation() && invitationField(next.startsWith("/clubs/") ? next : location.search);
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
    form(
      [invitation, usernameField(), newPasswordField(), HAS_MAIL && email, confirmationNote()],
      t("Sign up"),
      async (values) => {
        await (me?.guest
          ? send("POST", "/me/password", values)
          : send("POST", "/accounts", {
              ...values,
              invite_code: codeIn(values.invite_code ?? ""),
              session: true,
            }));
        await refreshMe({ adopt: true });
        await wordAsHere();
        await go(destination(params), { replace: true });
        if (HAS_MAIL && me?.email && !me.email_confirmed)
          toast(
            t("Open the link that was mailed to {address} to confirm it.", { address: me.email }),
          );
      },
    ),
    h("a", { href: `/sign-in${location.search}` }, t("I already have an account")),
  );
}

/** @type {Screen} */
export function signIn({ params }) {
  if (me && !me.guest) return alreadyIn(params);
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
      await go(destination(params), { replace: true });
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
  if (!HAS_MAIL) return sheet(t("Reset your password"), confirmationNote());
  const email = field(t("Email address"), "email", { type: "email", autocomplete: "email" });
  return sheet(
    t("Reset your password"),
    form([email, confirmationNote()], t("Send me a link"), async (values) => {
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
        token: tokenIn(params),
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
      await send("POST", "/email-confirmations", { token: tokenIn(params) });
      await go(me ? "/account/settings" : "/", { replace: true });
      toast(t("Your address is confirmed."));
    }),
  );
}

/** For the link that is mailed to an address which was replaced. @type {Screen} */
export function undoEmail({ params }) {
  const about = t(
    "If you did not change your account’s address, this puts the old one back. It signs everyone out, revokes all tokens, and voids any password that was set since.",
  );
  return sheet(
    t("Undo the change of address"),
    form([h("p", {}, about)], t("Put my address back"), async () => {
      await send("POST", "/email-restorations", { token: tokenIn(params) });
      await refreshMe();
      return t("Your address is back. A link to set a new password has been mailed to it.");
    }),
  );
}
