// What this browser remembers of how a table looks, sounds and is played.

import { h } from "../base/dom.js";
import { checkbox } from "../base/forms.js";
import { language, LANGUAGES, t } from "../base/language.js";
import { isOn, preferences } from "../base/storage.js";
import { button, openDialog } from "../base/widgets.js";
import { chooseLanguage } from "../lobby/masthead.js";
import { cue } from "./cues.js";
import { isClockwise } from "./seats.js";

/** @param {() => void} onChange */
export function showSettings(onChange) {
  /** @param {string} label @param {string} name @param {boolean} on @param {string[]} values Off, and on. */
  function choice(label, name, on = isOn(name), values = ["off", "on"]) {
    const element = checkbox(label, name, on);
    element.addEventListener("change", () => {
      const ticked = !!element.querySelector(":checked");
      preferences.set(name, values[Number(ticked)]);
      if (ticked && (name === "sound" || name === "vibration")) cue("turn");
      onChange();
    });
    return element;
  }

  /** @param {[string, string]} entry */
  function languageButton([code, name]) {
    const element = button(name, () => (dialog.close(), chooseLanguage(code)));
    element.lang = code;
    element.ariaPressed = String(code === language());
    return element;
  }

  const dialog = openDialog(
    t("Settings"),
    h("div", "pair languages", ...Object.entries(LANGUAGES).map(languageButton)),
    choice(t("Sound"), "sound"),
    "vibrate" in navigator && choice(t("Vibration"), "vibration"),
    choice(t("Draw the seats clockwise"), "direction", isClockwise(), [
      "anticlockwise",
      "clockwise",
    ]),
    choice(t("Shortcuts: G plays, P passes, S sorts, H hints"), "shortcuts"),
    h(
      "p",
      "muted",
      t(
        "Swipe along your cards to select them, and drag them to the table to play. Hold a card to move it in your hand, or press Shift and an arrow.",
      ),
    ),
  );
}
