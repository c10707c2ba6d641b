// The list of lessons.

import { h, icon, unseen } from "../base/dom.js";
import { plural, t } from "../base/language.js";
import { fan } from "../cards/cards.js";
import { curriculum } from "./curriculum.js";
import { learnFrame } from "./frame.js";
import { finishedLessons } from "./lesson.js";

/** @type {import("../base/router.js").Screen} */
export function lessons() {
  const [all, finished] = [curriculum(), finishedLessons()];
  const next = all.find(({ name }) => !finished.includes(name));
  const rows = all.map(({ name, title, cards, tasks }) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `/learn/${name}` },
        h("div", { class: "emblem", "aria-hidden": "true" }, fan(cards.split(" "), "small")),
        h(
          "div",
          {},
          h("b", {}, title),
          h("small", {}, plural("{n} hand to play", "{n} hands to play", { n: tasks.length })),
        ),
        finished.includes(name) && h("span", "gain", icon("check"), unseen(t("Completed"))),
        name === next?.name && h("span", "badge out", t("Up next")),
      ),
    ),
  );
  return learnFrame(
    h("p", "muted", t("Learn by playing: each lesson takes a minute, and needs no account.")),
    h("ol", "lesson-list", ...rows),
  );
}
