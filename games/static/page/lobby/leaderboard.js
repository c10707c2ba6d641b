/** @import { Profile } from "api" */
import { h } from "../base/dom.js";
import { number, t } from "../base/language.js";
import { me } from "../base/session.js";
import { grid, paged, sheet } from "../base/widgets.js";
import { playerName } from "../table/naming.js";

/** @type {import("../base/router.js").Screen} */
export async function leaderboard() {
  const body = h("tbody");
  const more = await paged("/leaderboard", (/** @type {Profile[]} */ players) => {
    for (const player of players) {
      const rank = body.childElementCount + 1;
      body.append(
        h(
          "tr",
          player.id === me?.id ? "mine" : "",
          h("td", {}, h("span", `medal place-${rank}`, number(rank))),
          h("th", { scope: "row" }, playerName(player)),
          ...[player.rating, player.games, player.places[0]].map((n) =>
            h("td", "figure", number(n)),
          ),
        ),
      );
    }
  });
  const headings = [t("Place"), t("Player"), t("Rating"), t("Games"), t("Wins")];
  return sheet(
    t("Leaderboard"),
    h("p", "muted", t("A game is rated when two or more of its players have signed up.")),
    body.childElementCount
      ? grid(headings, body, "places")
      : h("p", {}, t("Nobody has played a rated game yet.")),
    more,
  );
}
