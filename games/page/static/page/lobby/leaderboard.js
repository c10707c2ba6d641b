/** @import { Profile } from "api" */
import { h } from "../base/dom.js";
import { number, t } from "../base/language.js";
import { me } from "../base/session.js";
import { grid, paged, sheet } from "../base/widgets.js";
import { playerMenu } from "../moderation/menu.js";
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
          h("th", { scope: "row" }, playerMenu(player) || playerName(player)),
          h("td", "figure", ...ratingView(player)),
          h("td", "figure", number(player.rated_games)),
          h("td", "figure", number(player.rated_places[0])),
        ),
      );
    }
  });
  const headings = [t("Place"), t("Player"), t("Rating"), t("Games"), t("Wins")];
  return sheet(
    t("Leaderboard"),
    h(
      "p",
      "muted",
      t(
        "Only rated games count here. A game is rated when two or more of its players have signed up, and two players can move each other’s rating 10 times a day.",
      ),
    ),
    body.childElementCount
      ? grid(headings, body, "places")
      : h("p", {}, t("Nobody has played a rated game yet.")),
    more,
    h(
      "p",
      "muted",
      t(
        "A rating is provisional, and listed after the rest, until it rests on 10 games and 5 different opponents.",
      ),
      " ",
      t("Players are listed once they have finished a public game, or as they choose in Settings."),
    ),
  );
}

/** @param {{rating: number, provisional: boolean}} player */
export function ratingView({ rating, provisional }) {
  return [number(rating), provisional && h("small", {}, t("provisional"))];
}
