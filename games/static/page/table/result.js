// After a game: places, payments, the series, and the record with its verdict.

/** @import { Game, Record as GameRecord, Result, Verdict } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { API, get, send } from "../base/api.js";
import { fill, h, icon } from "../base/dom.js";
import { capitalised, plural, signed, t, term } from "../base/language.js";
import { announce, explain } from "../base/messages.js";
import { button, grid, panel } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { showRules } from "../cards/rules.js";
import { INSTANT_WINS, PLACES, REASONS, STATES } from "../cards/terms.js";
import { avatar, seatName, termsOf, youPlaced } from "./naming.js";
import { rematchView } from "./rematch.js";
import { handsAfter } from "./replay.js";

/** @param {LiveGame} live */
export function resultView(live) {
  const { game } = live;
  const result = /** @type {Result} */ (game.result);
  const winner = result.places.indexOf(1);
  const place = game.you && result.places[game.you.seat];
  const headline = place === 1 ? t("You won!") : t("{name} wins", { name: seatName(game, winner) });
  const leftovers = game.seats.map(() => h("div"));
  const verdict = h("p", { class: "verdict", role: "status" }, t("Checking the record…"));
  announce(headline);

  async function check() {
    /** @type {GameRecord} */
    const record = await get(`${live.path}/record${live.pass}`);
    handsAfter(record, record.moves.length).forEach((cards, seat) =>
      fill(leftovers[seat], cards.length > 0 && fan(cards, "small")),
    );
    /** @type {Verdict} */
    const { valid, problems } = await send("POST", "/verify", record);
    verdict.classList.add(valid ? "gain" : "loss");
    fill(
      verdict,
      icon(valid ? "check" : "close"),
      valid
        ? t("Verified: the shuffle, every move and the payments check out.")
        : t("This record is not valid. {why}", { why: problems[0].detail }),
    );
  }
  check().catch((error) => fill(verdict, explain(error)));

  const download = {
    class: "button",
    href: `${API}${live.path}/record${live.pass}`,
    download: `tienlen-${game.id}.json`,
  };
  const element = h(
    "div",
    "result",
    h(
      "div",
      place === 1 ? "banner won" : "banner",
      icon("trophy"),
      h("h1", {}, headline),
      result.instant_win &&
        h(
          "p",
          {},
          t("An instant win, with {hand}.", { hand: term(INSTANT_WINS, result.instant_win) }),
        ),
      !!place && place > 1 && h("p", {}, youPlaced(place)),
      rematchView(live),
      h(
        "div",
        "row",
        h("a", { class: "button", href: `/replay/${game.id}${live.pass}` }, t("Replay")),
        h("a", { class: "button", href: "/" }, t("Lobby")),
      ),
    ),
    panel(t("Places"), places(game, result, leftovers), h("p", "muted", termsOf(game))),
    h(
      "div",
      "stack",
      panel(t("Payments"), payments(game, result)),
      panel(
        t("Record"),
        verdict,
        h(
          "div",
          "row",
          h("a", download, t("Download the record")),
          button(t("Rules"), () => showRules(game)),
        ),
        proof(game),
      ),
    ),
  );
  return { element, update() {} };
}

/** A gain or a loss, with its sign. @param {number} value */
export function change(value) {
  return h("span", value > 0 ? "gain" : value < 0 ? "loss" : "muted", signed(value));
}

/** @param {Game} game @param {Result} result @param {HTMLElement[]} leftovers */
function places(game, result, leftovers) {
  const rows = game.seats
    .toSorted((a, b) => result.places[a.seat] - result.places[b.seat])
    .map(({ seat, state, series_stakes }) => {
      const net = result.payments.reduce(
        (sum, { from, to, stakes }) => sum + (to === seat ? stakes : from === seat ? -stakes : 0),
        0,
      );
      const mark =
        (state === "resigned" || state === "frozen") &&
        h("span", `badge ${state}`, term(STATES, state));
      return h(
        "tr",
        seat === game.you?.seat ? "mine" : "",
        h(
          "td",
          {},
          h("span", `medal place-${result.places[seat]}`, term(PLACES, result.places[seat])),
        ),
        h(
          "th",
          { scope: "row" },
          h("div", "who", avatar(game, seat), h("span", {}, seatName(game, seat)), mark),
          leftovers[seat],
        ),
        h(
          "td",
          "figure",
          change(net),
          game.stake > 0 &&
            h("small", {}, plural("{n} chip", "{n} chips", { n: Math.abs(net) * game.stake })),
        ),
        h("td", "figure", change(series_stakes)),
      );
    });
  return grid(
    [t("Place"), t("Player"), t("Stakes"), t("Series")],
    h("tbody", {}, ...rows),
    "places",
  );
}

/** @param {Game} game @param {Result} result */
function payments(game, result) {
  const lines = result.payments.map(({ from, to, stakes, amount, reason }) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        t("{from} pays {to}", { from: seatName(game, from), to: seatName(game, to) }),
        h("small", {}, capitalised(term(REASONS, reason))),
      ),
      h(
        "b",
        {},
        game.stake
          ? plural("{n} chip", "{n} chips", { n: amount })
          : plural("{n} stake", "{n} stakes", { n: stakes }),
      ),
    ),
  );
  return h("ul", "lines payments", ...lines);
}

/** @param {Game} game */
function proof(game) {
  const facts = [
    [t("Commitment"), game.commitment],
    [t("Server’s seed"), game.server_seed],
    [t("Hash of the history"), game.head],
  ].flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, h("code", {}, value))]);
  return h(
    "details",
    {},
    h("summary", {}, t("How the deal is proved")),
    h(
      "p",
      "muted",
      t(
        "The server committed to its seed before it saw the players’ seeds. To check without it, run “tienlen verify” on the record.",
      ),
    ),
    h("dl", {}, ...facts),
  );
}
