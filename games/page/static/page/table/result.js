// After a game: places, payments, the series, and the record with its verdict.

/** @import { Game, Reckoning, Record as GameRecord, Result } from "api" */
/** @import { LiveGame } from "./live-game.js" */
import { get, patiently } from "../base/api.js";
import { fill, h, icon } from "../base/dom.js";
import { plural, signed, t, term } from "../base/language.js";
import { announce, explain } from "../base/messages.js";
import { me } from "../base/session.js";
import { grid, panel } from "../base/widgets.js";
import { fan } from "../cards/cards.js";
import { INSTANT_WINS, PLACES } from "../cards/terms.js";
import { playerMenu } from "../moderation/menu.js";
import { nextGameLink } from "../slow/next-game.js";
import { talkButton } from "../talk/button.js";
import { onwardView } from "../tournaments/onward.js";
import { avatar, describe, mishapBadge, seatName, termsView, youPlaced } from "./naming.js";
import { companyAt, debtsView } from "./reckoning.js";
import { handsAfter, recordPanel } from "./record.js";
import { rematchView } from "./rematch.js";

/** @param {LiveGame} live */
export function resultView(live) {
  const { game } = live;
  const result = /** @type {Result} */ (game.result);
  const winner = result.places.indexOf(1);
  const place = game.you && result.places[game.you.seat];
  const headline = place === 1 ? t("You won!") : t("{name} wins", { name: seatName(game, winner) });
  const leftovers = game.seats.map(() => h("td", { colspan: 4 }));
  const imposed = h("div");
  const recordPath = `${live.path}/record${live.pass}`;
  /** @param {string} path */
  const load = (path) =>
    patiently(
      () => get(path),
      () => !live.signal.aborted,
    );
  const payments = h("div", {}, debtsView(companyAt(game), result.payments));
  load(`${live.path}/reckoning${live.pass}`).then(
    (/** @type {Reckoning} */ { debts }) => fill(payments, debtsView(companyAt(game), debts)),
    (error) => payments.append(h("p", "error", explain(error))),
  );
  /** @type {Promise<GameRecord>} */
  const record = load(recordPath);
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
        game.you &&
          game.move_count > 0 &&
          h("a", { class: "button", href: `/replay/${game.id}?review=1` }, t("Review")),
        h("a", { class: "button", href: `/replay/${game.id}${live.pass}` }, t("Replay")),
        talkButton(live),
        game.club
          ? h("a", { class: "button", href: `/clubs/${game.club}` }, t("Club"))
          : h("a", { class: "button", href: "/" }, t("Lobby")),
        nextGameLink(live, t("Next waiting game")),
      ),
    ),
    panel(t("Places"), places(game, result, leftovers), imposed, whyUnrated(game), termsView(game)),
    h("div", "stack", panel(t("Payments"), payments), recordPanel(game, recordPath, record)),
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
    .flatMap(({ seat, series_stakes, rating_change }) => {
      const net = result.payments.reduce(
        (sum, { from, to, stakes }) => sum + (to === seat ? stakes : from === seat ? -stakes : 0),
        0,
      );
      const name = playerMenu(game.seats[seat].player, game) || seatName(game, seat);
      const mark = mishapBadge(game.seats[seat]);
      const look = seat === game.you?.seat ? "mine" : "";
      const row = h(
        "tr",
        look,
        h(
          "td",
          {},
          h("span", `medal place-${result.places[seat]}`, term(PLACES, result.places[seat])),
        ),
        h(
          "th",
          { scope: "row" },
          h("div", "who", avatar(game, seat), h("span", {}, name), mark),
          typeof rating_change === "number" &&
            h("small", "rating-change", t("Rating"), " ", change(rating_change)),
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
      // A row of its own, as thirteen cards need the whole width of a phone.
      const holds = game.seats[seat].cards_left > 0;
      return [row, holds && h("tr", look ? "held my-cards" : "held", leftovers[seat])];
    });
  return grid(
    [t("Place"), t("Player"), t("Stakes"), t("Series")],
    h("tbody", {}, ...rows),
    "places",
  );
}

/** For a game that moved another's rating, but not the reader's. @param {Game} game */
function whyUnrated({ you, seats }) {
  const rated = seats.filter((seat) => typeof seat.rating_change === "number");
  if (!you || !rated.length || rated.some(({ seat }) => seat === you.seat)) return null;
  const why = me?.guest
    ? t("Guests have no rating.")
    : t(
        "Your rating did not move. An opponent does not count if they resign before playing a card, or if you have met ten times in a day.",
      );
  return h("p", "muted", why);
}
