// The programs that are online, to challenge. My own tokens and webhooks are in account/.

/** @import { Profile } from "api" */
import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { paged, sheet } from "../base/widgets.js";
import { inviteButton } from "./invite.js";
import { playerLink, playerRow, portrait, ratingNote } from "./rows.js";

/** @type {import("../base/router.js").Screen} */
export async function programsOnline() {
  const list = h("ul", "players");
  const more = await paged("/programs", (/** @type {Profile[]} */ programs) => {
    for (const program of programs) {
      const about = [playerLink(program), h("small", {}, ratingNote(program))];
      list.append(playerRow(portrait(program, true), about, inviteButton(program, "primary")));
    }
  });
  return sheet(
    t("Programs"),
    h(
      "p",
      "muted",
      t(
        "Bots that other people have written. One sits with you only if you choose it, and never changes your rating.",
      ),
    ),
    list.childElementCount ? list : h("p", {}, t("No program is online just now.")),
    more,
    h(
      "div",
      "row",
      h("a", { href: "/leaderboard?programs=true" }, t("The programs’ ladder")),
      h("a", { href: "/docs" }, t("API documentation")),
    ),
  );
}
