// After a game: places, payments, the series, and the record with its verdict.

/** @import { Game, Record as GameRecord, Result } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { get } from "../base/api.js";
import { fill, h, icon } from "../base/dom.js";
import { capitalised, plural, signed, t, term } from "../base/language.js";
import { announce } from "../base/messages.js";
import { grid, panel } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { covering } from "../cards/rules.js";
import { INSTANT_WINS, PLACES, REASONS } from "../cards/terms.js";
import { playerMenu } from "../moderation/menu.js";
import { nextGameLink } from "../slow/next-game.js";
import { talkButton } from "../talk/button.js";
import { onwardView } from "../tournaments/onward.js";
import { avatar, describe, isMine, mishapBadge, seatName, termsView, youPlaced } from "./naming.js";
import { handsAfter, recordPanel } from "./record.js";
import { rematchView } from "./rematch.js";

/** @param {LiveGame} live */
export function resultView(live) {
  const { game } = live;
  const result = /** @type {Result} */ (game.result);
  const winner = result.places.indexOf(1);
  const place = game.you && result.places[game.you.seat];
  const headline = place === 1 ? t("You won!") : t("{name} wins", { name: seatName(game, winner) });
  const leftovers = game.seats.map(() => h("div"));
  const imposed = h("div");
  const recordPath = `${live.path}/record${live.pass}`;
  /** @type {Promise<GameRecord>} */
  const record = get(recordPath);
  // The record's panel tells of a failure.
  record.then(
    (whole) => {
      handsAfter(whole, whole.moves.length).forEach((cards, seat) =>
        fill(leftovers[seat], cards.length > 0 && fan(cards, "small")),
      );
      const resignations = whole.moves.filter(({ by }) => by === "operator" || by === "withdrawal");
      fill(imposed, ...resignations.map((move) => h("p", "muted", describe(game, move))));
    },
    () => {},
  );
  announce(headline);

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
      game.you && game.seats[game.you.seat].timed_out && h("p", {}, t("You lost on time.")),
      !!place && place > 1 && h("p", {}, youPlaced(place)),
      onwardView(live) ?? rematchView(live),
      h(
        "div",
        "row",
        h("a", { class: "button", href: `/replay/${game.id}${live.pass}` }, t("Replay")),
        talkButton(live),
        h("a", { class: "button", href: "/" }, t("Lobby")),
        nextGameLink(live, t("Next waiting game")),
      ),
    ),
    panel(t("Places"), places(game, result, leftovers), imposed, termsView(game)),
    h(
      "div",
      "stack",
      panel(
        game.stake ? t("Payments") : t("Points"),
        payments(game, result),
        ...whyCovered(game, result),
      ),
      recordPanel(game, recordPath, record),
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
    .map(({ seat, series_stakes }) => {
      const net = result.payments.reduce(
        (sum, { from, to, stakes }) => sum + (to === seat ? stakes : from === seat ? -stakes : 0),
        0,
      );
      const name = playerMenu(game.seats[seat].player, game) || seatName(game, seat);
      const mark = mishapBadge(game.seats[seat]);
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
          h("div", "who", avatar(game, seat), h("span", {}, name), mark),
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
    [t("Place"), t("Player"), game.stake ? t("Stakes") : t("Points"), t("Series")],
    h("tbody", {}, ...rows),
    "places",
  );
}

/** @param {Game} game @param {Result} result */
function payments(game, result) {
  const lines = result.payments.map((payment) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        whoPays(game, payment),
        h("small", {}, capitalised(term(REASONS, payment.reason))),
        typeof payment.for === "number" &&
          h(
            "small",
            {},
            isMine(game, payment.for)
              ? t("Covering for you")
              : t("Covering for {name}", { name: seatName(game, payment.for) }),
          ),
      ),
      h(
        "b",
        {},
        game.stake
          ? plural("{n} chip", "{n} chips", { n: payment.amount })
          : plural("{n} point", "{n} points", { n: payment.stakes }),
      ),
    ),
  );
  return h("ul", "lines payments", ...lines);
}

/** @param {Game} game @param {Result} result */
function whyCovered({ rules, seats }, result) {
  if (!result.payments.some((payment) => typeof payment.for === "number")) return [];
  return covering(rules, seats.length).map((custom) => custom && h("p", "muted", custom));
}

/** @param {Game} game @param {{from: number, to: number}} payment */
function whoPays(game, { from, to }) {
  const names = { from: seatName(game, from), to: seatName(game, to) };
  if (isMine(game, from)) return t("You pay {to}", names);
  return isMine(game, to) ? t("{from} pays you", names) : t("{from} pays {to}", names);
}
