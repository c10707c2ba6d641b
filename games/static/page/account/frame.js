/** @import { Child } from "../base/dom.js" */
import { Problem, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { go } from "../base/router.js";
import { me } from "../base/session.js";
import { button, confirmThen } from "../base/widgets.js";

/** My account. Without one, the router offers to sign in. */
export function signedIn() {
  if (!me) throw new Problem(401);
  return me;
}

/** What the account's screens share. @param {Child[]} content */
export function accountFrame(...content) {
  const { username, guest } = signedIn();
  const tabs = [
    ["/account", t("statement")],
    ["/account/settings", t("settings")],
    ["/account/programs", t("programs")],
  ].map(([href, label]) =>
    h("a", { href, "aria-current": href === location.pathname && "page" }, label),
  );
  const signOut = async () => {
    await send("DELETE", "/session");
    await go("/");
  };
  return h(
    "div",
    { class: "account stack", "data-title": t("account") },
    h(
      "div",
      "account-head",
      h("h1", {}, username),
      button(
        t("signOut"),
        guest ? () => confirmThen(t("signOut"), t("guestWarning"), signOut) : signOut,
      ),
    ),
    guest &&
      h("p", "notice", t("keepAccountAbout"), " ", h("a", { href: "/sign-up" }, t("keepAccount"))),
    h("nav", { class: "tabs", "aria-label": t("account") }, ...tabs),
    ...content,
  );
}
