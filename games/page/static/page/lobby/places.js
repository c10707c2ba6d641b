// Where to go besides a table. The lobby and the masthead's menu both show this list.

import { h, icon } from "../base/dom.js";
import { t } from "../base/language.js";

/** Each one's path, icon and name. */
function places() {
  return [
    // To play with others.
    ["/tournaments", "bracket", t("Tournaments")],
    ["/clubs", "club", t("Clubs")],
    ["/friends", "friends", t("Friends")],
    // To compare.
    ["/leaderboard", "trophy", t("Leaderboard")],
    ["/programs", "bot", t("Programs")],
    // To learn.
    ["/learn", "learn", t("Lessons")],
    ["/learn/drills", "drill", t("Drills")],
    ["/rules", "rules", t("Rules")],
    // To keep score and to program.
    ["/sheets", "sheet", t("Score sheets")],
  ];
}

export function placesNav() {
  const tiles = places().map(([href, symbol, name]) =>
    h("a", { href, "aria-current": href === location.pathname && "page" }, icon(symbol), name),
  );
  return h("nav", { class: "places", "aria-label": t("Menu") }, ...tiles);
}
