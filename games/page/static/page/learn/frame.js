/** @import { Child } from "../base/dom.js" */
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { signInUrl } from "../base/router.js";
import { me } from "../base/session.js";

/** What the screens for learning share. @param {Child[]} content */
export function learnFrame(...content) {
  const screens = [
    ["/learn", t("Lessons")],
    ["/learn/drills", t("Drills")],
    ["/learn/progress", t("Progress")],
    ["/rules", t("Rules")],
  ];
  const title = screens.find(([href]) => href === location.pathname)?.[1];
  const tabs = screens.map(([href, label]) =>
    h("a", { href, "aria-current": label === title && "page" }, label),
  );
  return h(
    "div",
    { class: "learning stack", "data-title": title },
    h("h1", {}, t("Learn")),
    h("nav", { class: "tabs", "aria-label": t("Learn") }, ...tabs),
    ...content,
  );
}

/** For a screen that has nothing to show until a game is reviewed. @param {string} promise */
export function nothingReviewed(promise) {
  return h(
    "section",
    "panel",
    h("p", {}, promise),
    h("p", "muted", t("Finish a game, and press Review on its result.")),
    h(
      "div",
      "row",
      h("a", { class: "button primary", href: "/" }, t("Play a game")),
      me
        ? h("a", { class: "button", href: "/account/games" }, t("My finished games"))
        : h("a", { class: "button", href: signInUrl() }, t("Sign in")),
    ),
  );
}
