// A player in a list, as a link to their profile.

/** @import { Player, Profile } from "api" */
/** @import { Child } from "../base/dom.js" */
import { h, icon, unseen } from "../base/dom.js";
import { number, t } from "../base/language.js";
import { nameView } from "../base/names.js";

/** @param {Player} player */
export function profilePath({ username }) {
  return `/players/${encodeURIComponent(username ?? "")}`;
}

/** @param {Player} player @param {boolean | null} [online] */
export function portrait({ id, username, program }, online) {
  return h(
    "span",
    {
      class: `avatar seat-${parseInt(id.slice(-1), 16) % 4} ${online ? "online" : ""}`,
      "aria-hidden": "true",
    },
    program ? icon("bot") : [...(username ?? "?")][0].toUpperCase(),
  );
}

/** @param {Player} player */
export function programBadge({ program }) {
  return program && h("span", "badge program", t("Program"));
}

/** A long word is set smaller to fit its row, so that none of it is lost. @param {Player} player */
export function playerLink(player) {
  const name = nameView(player.username ?? "");
  const lengths = [...name.querySelectorAll(".long-word")].map((word) => word.textContent.length);
  const link = h("a", { href: profilePath(player), "--letters": Math.max(10, ...lengths) }, name);
  return h("b", {}, link, " ", programBadge(player));
}

/**
 * @param {Child} picture
 * @param {Child[]} about The name, and lines below it.
 * @param {Child[]} end Goes below the name if there is no room beside it.
 */
export function playerRow(picture, about, ...end) {
  const after = end.some(Boolean) && h("div", "player-end", ...end);
  return h("li", {}, picture, h("div", "player-line", h("div", {}, ...about), after));
}

/** @param {Pick<Profile, "rating" | "provisional">} player */
export function ratingView({ rating, provisional }) {
  return [number(rating), provisional && h("small", {}, t("provisional"))];
}

/** @param {Profile} player */
export function ratingFigure(player) {
  return h("span", "rating", unseen(t("Rating") + " "), ...ratingView(player));
}

/** @param {Profile} player */
export function ratingNote({ guest, rating, provisional }) {
  if (guest) return t("Guest");
  return provisional ? t("Rating {n}, provisional", { n: rating }) : t("Rating {n}", { n: rating });
}
