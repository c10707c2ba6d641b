/** @import { Child } from "../base/dom.js" */
import { Problem, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { t, tIn } from "../base/language.js";
import { nameView } from "../base/names.js";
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
    ["/account", t("Statement")],
    ["/account/games", tIn("tab", "Games")],
    ["/account/settings", t("Settings")],
    ["/account/programs", "API"],
  ].map(([href, label]) =>
    h("a", { href, "aria-current": href === location.pathname && "page" }, label),
  );
  const signOut = async () => {
    await send("DELETE", "/session");
    await go("/");
  };
  return h(
    "div",
    { class: "account stack", "data-title": t("Account") },
    h(
      "div",
      "account-head",
      h("h1", {}, guest ? t("You") : nameView(username ?? "")),
      button(
        t("Sign out"),
        guest
          ? () =>
              confirmThen(
                t("Sign out"),
                t(
                  "A guest has no password, so once you leave this guest account you cannot return to its chips and games.",
                ),
                signOut,
              )
          : signOut,
      ),
    ),
    guest &&
      h(
        "p",
        "notice",
        t("You are playing as a guest. Choose a name and a password to keep your chips and games."),
        " ",
        h("a", { href: "/sign-up" }, t("Keep this account")),
      ),
    guest &&
      h(
        "p",
        "muted",
        t("Others see you, and can invite you, as {name}.", { name: username ?? "" }),
      ),
    h("nav", { class: "tabs", "aria-label": t("Account") }, ...tabs),
    ...content,
  );
}
