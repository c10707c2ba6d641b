import { fill, h, icon, part, unseen } from "../base/dom.js";
import { language, LANGUAGES, number, t } from "../base/language.js";
import { redraw, signInUrl } from "../base/router.js";
import { me } from "../base/session.js";
import { preferences } from "../base/storage.js";
import { button } from "../base/widgets.js";

export function drawMasthead() {
  const other = language() === "vi" ? "en" : "vi";
  const translate = button(
    [
      h("span", { class: "narrow", "aria-hidden": "true" }, other.toUpperCase()),
      h("span", "wide", LANGUAGES[other]),
    ],
    () => {
      preferences.set("language", other);
      return redraw();
    },
    "quiet",
  );
  translate.lang = other;
  fill(
    part("masthead"),
    h("a", { class: "brand", href: "/", lang: "vi" }, "Tiến Lên"),
    h(
      "nav",
      {},
      h(
        "a",
        { class: "button quiet", href: "/leaderboard" },
        icon("trophy"),
        h("span", "wide", t("leaderboard")),
      ),
      translate,
      me
        ? h(
            "a",
            { class: "button purse", href: "/account" },
            unseen(t("account")),
            h("span", "wide", me.username),
            icon("chip"),
            h("b", {}, number(me.balance)),
          )
        : h("a", { class: "button", href: signInUrl() }, t("signIn")),
    ),
  );
}
