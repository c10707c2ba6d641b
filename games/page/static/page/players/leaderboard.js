// The people's leaderboard, and the ladder of programs and the house's bots.

/** @import { Profile } from "api" */
import { h } from "../base/dom.js";
import { number, plural, t, term } from "../base/language.js";
import { me } from "../base/session.js";
import { paged, sheet } from "../base/widgets.js";
import { LEVELS } from "../cards/terms.js";
import { playerLink, playerRow, ratingFigure } from "./rows.js";

/** @type {import("../base/router.js").Screen} */
export async function leaderboard({ params }) {
  const programs = params.get("programs") === "true";
  const list = h("ol", "players");
  const more = await paged(
    `/leaderboard?programs=${programs}`,
    (/** @type {Profile[]} */ rated) => {
      for (const player of rated) list.append(rung(player, list.childElementCount + 1));
    },
  );
  /** @param {string} href @param {string} label @param {boolean} current */
  const tab = (href, label, current) => h("a", { href, "aria-current": current && "page" }, label);
  return sheet(
    t("Leaderboard"),
    h(
      "nav",
      { class: "tabs", "aria-label": t("Leaderboard") },
      tab("/leaderboard", t("People"), !programs),
      tab("/leaderboard?programs=true", t("Programs"), programs),
    ),
    list.childElementCount ? list : h("p", {}, t("Nobody has played a rated game yet.")),
    more,
    h(
      "p",
      "muted",
      programs
        ? t("Programs are rated against each other and the house’s bots, never against people.")
        : t(
            "Only rated games count here. A game is rated when two or more of its players have signed up, and two players can move each other’s rating 10 times a day.",
          ),
    ),
    h(
      "p",
      "muted",
      t(
        "A rating is provisional, and listed after the rest, until it rests on 10 games and 5 different opponents.",
      ),
      " ",
      !programs &&
        t(
          "Players are listed once they have finished a public game, or as they choose in Settings.",
        ),
    ),
    programs && h("a", { class: "button", href: "/programs" }, t("Challenge a program")),
  );
}

/** @param {Profile} player @param {number} rank */
function rung(player, rank) {
  const name = player.bot
    ? h("b", {}, term(LEVELS, player.bot), " ", h("span", "badge", t("House bot")))
    : playerLink(player);
  const record = [
    plural("{n} game", "{n} games", { n: player.rated_games }),
    plural("{n} win", "{n} wins", { n: player.rated_places[0] }),
  ];
  const row = playerRow(
    h("span", `medal place-${rank}`, number(rank)),
    [name, h("small", {}, record.join(" · "))],
    ratingFigure(player),
  );
  row.classList.toggle("mine", player.id === me?.id);
  return row;
}
