import { byId, fill, h, icon, unseen } from "../base/dom.js";
import { language, LANGUAGES, number, t } from "../base/language.js";
import { redraw, signInUrl } from "../base/router.js";
import { me } from "../base/session.js";
import { preferences } from "../base/storage.js";
import { button, openDialog } from "../base/widgets.js";
import { inboxLink } from "../inbox/unread.js";
import { placesNav } from "./places.js";

/** @param {string} code */
export function chooseLanguage(code) {
  preferences.set("language", code);
  return redraw();
}

/** @param {string} code */
function languageButton(code) {
  const choose = () => chooseLanguage(code);
  const short = h("span", { class: "narrow", "aria-hidden": "true" }, code.toUpperCase());
  const element = button([short, h("span", "wide", LANGUAGES[code])], choose, "quiet");
  element.lang = code;
  return element;
}

function menuButton() {
  const open = () => openDialog(t("Menu"), placesNav());
  return button([icon("menu"), h("span", "wide", t("Menu"))], open, "quiet");
}

export function drawMasthead() {
  const others = Object.keys(LANGUAGES).filter((code) => code !== language());
  fill(
    byId("masthead"),
    h("a", { class: "brand", href: "/", lang: "vi" }, "Tiến Lên"),
    h(
      "nav",
      {},
      menuButton(),
      me && inboxLink(),
      ...others.map(languageButton),
      me
        ? h(
            "a",
            { class: "button purse", href: "/account" },
            unseen(t("Account")),
            h("span", "wide", me.guest ? t("You") : me.username),
            icon("chip"),
            h("b", {}, number(me.balance)),
          )
        : h("a", { class: "button", href: signInUrl() }, t("Sign in")),
    ),
  );
}
