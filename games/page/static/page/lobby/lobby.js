/** @import { RuleSet } from "api" */
import { post, randomText } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { labelled } from "../base/forms.js";
import { t } from "../base/language.js";
import { explain } from "../base/messages.js";
import { go } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { button } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { onlineFriends } from "../players/online.js";
import { awayNotice } from "../slow/holidays.js";
import { PRACTICE_CLOCK } from "../table/naming.js";
import { tournamentsPanel } from "../tournaments/lists.js";
import { levelChoices, loadRuleSets, rememberingSelect, ruleSetSelect } from "./choices.js";
import { finishedGames, publicGames } from "./game-lists.js";
import { myGames } from "./my-games.js";
import { placesNav } from "./places.js";

/** @type {import("../base/router.js").Screen} */
export async function lobby({ signal, account }) {
  const element = h("div", "lobby");
  const finished = finishedGames();
  // Only what goes above the Play button is waited for, and is requested first.
  const mine = myGames(element, finished.add, signal);
  const top = Promise.all([loadRuleSets(), account.then(() => me && mine)]);
  const lists = h("div", { class: "lists", "aria-busy": "true" });
  account
    .then(() =>
      Promise.all([
        me && onlineFriends(signal),
        publicGames(signal),
        tournamentsPanel(),
        me && finished.load(),
      ]),
    )
    .then(([friends, open, tournaments]) =>
      fill(lists, friends, ...open, tournaments, me && finished.element),
    )
    .catch((error) => fill(lists, h("p", { class: "panel error", role: "alert" }, explain(error))))
    .finally(() => lists.removeAttribute("aria-busy"));
  const [ruleSets, myPanel] = await top;
  fill(
    element,
    awayNotice(),
    myPanel,
    welcome(ruleSets),
    placesNav(),
    lists,
    h(
      "footer",
      "row",
      (!me || me.guest) && h("a", { href: "/sign-up" }, me ? t("Keep this account") : t("Sign up")),
      h("a", { href: "/docs" }, t("API documentation")),
    ),
  );
  return element;
}
lobby.startsEarly = true;

/** @param {RuleSet[]} ruleSets */
function welcome(ruleSets) {
  const ruleset = ruleSetSelect(ruleSets);
  const level = rememberingSelect("level", levelChoices(), "medium");
  /** @param {string} path @param {object} terms */
  const sitDown = async (path, terms) => {
    await ensureAccount();
    const game = await post(path, { ruleset: ruleset.value, client_seed: randomText(), ...terms });
    await go(`/play/${game.id}`, { game });
  };
  const playBots = () =>
    sitDown("/games", {
      bots: Array(3).fill(level.value),
      private: true,
      clock: PRACTICE_CLOCK,
      holidays: false,
    });
  return h(
    "section",
    "welcome",
    h("div", { class: "flourish", "aria-hidden": "true" }, fan(["3S", "JC", "QD", "KS", "2H"])),
    h(
      "div",
      "pitch",
      h("h1", { lang: "vi" }, "Tiến Lên"),
      h(
        "p",
        {},
        t(
          "The Vietnamese card game, also called Thirteen. Beat the last play, chop the twos and empty your hand first.",
        ),
      ),
      button(t("Play now against bots"), playBots, "primary large"),
      h("div", "pair", labelled(t("Rule set"), ruleset), labelled(t("Bots’ level"), level)),
      h(
        "div",
        "row",
        h("a", { class: "button", href: "/new" }, t("New table")),
        button(t("Find players"), () => sitDown("/games/quick", {})),
        h("a", { class: "button", href: "/learn" }, t("How to play")),
      ),
    ),
  );
}
