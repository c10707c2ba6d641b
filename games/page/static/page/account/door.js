// What a stranger sees of a server that is for invited players.

import { h } from "../base/dom.js";
import { field, form } from "../base/forms.js";
import { t } from "../base/language.js";
import { go, signInUrl } from "../base/router.js";
import { ensureAccount } from "../base/session.js";
import { sheet } from "../base/widgets.js";

/** It stands in for the screen that was asked for, which is drawn once the visitor is in. */
export function door() {
  const { pathname, href } = location;
  const isLink = /^\/(play|tournaments)\//.test(pathname);

  /** @param {Record<string, string>} values */
  async function comeIn({ invite_code }) {
    await ensureAccount(codeIn(invite_code));
    await go(pathname === "/invitation" ? "/" : href, { replace: true });
  }

  return sheet(
    t("For invited players"),
    h(
      "p",
      {},
      t("To play here, sign in or use an invitation."),
      " ",
      isLink && t("A link to a table or a tournament is not one: ask for the club’s link."),
    ),
    h("a", { class: "button primary large", href: signInUrl() }, t("Sign in")),
    h("h2", {}, t("New here?")),
    form([invitationField("")], t("Come in as a guest"), comeIn, ""),
    h("a", { href: signInUrl().replace("/sign-in", "/sign-up") }, t("Sign up")),
  );
}

/** @param {string} link One that may hold the code. */
export function invitationField(link) {
  return field(t("Invitation link or code"), "invite_code", {
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    value: link.includes("invite_code=") ? codeIn(link) : "",
  });
}

/** @param {string} typed A code, or a link that holds one. */
export function codeIn(typed) {
  return typed.match(/invite_code=([\w-]+)/)?.[1] ?? typed.trim();
}
