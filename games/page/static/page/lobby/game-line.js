/** @import { Game } from "api" */
import { h } from "../base/dom.js";
import { duration, moment, t, term } from "../base/language.js";
import { nameView } from "../base/names.js";
import { PLACES } from "../cards/terms.js";
import { unreadMark } from "../inbox/unread.js";
import { awayNotes } from "../slow/holidays.js";
import { absenceNote, isFree, isInvitation, isMyTurn, termsView } from "../table/naming.js";
import { opponentNames } from "./opponents.js";

/** A game in a list. @param {Game} game @param {string} [news] What has just befallen it. */
export function gameLine(game, news) {
  const left = (Date.parse(game.deadline ?? "") - Date.parse(game.now)) / 1000;
  const note = game.result
    ? moment(game.created_at)
    : isMyTurn(game) && left > 120 && t("{time} left", { time: duration(left) });
  const [, ...names] = opponentNames(game).flatMap((name) => [", ", nameView(name)]);
  const waits = isMyTurn(game) || isInvitation(game);
  return h(
    "li",
    {},
    h(
      "a",
      { href: `/play/${game.id}` },
      h(
        "div",
        {},
        h("b", {}, ...names, !names.length && t("Waiting for players")),
        unreadMark(`/play/${game.id}`),
        termsView(game),
        note && h("small", {}, note),
        ...awayNotes(game),
        ...[absenceNote(game), declineNote(game), news].map(
          (text) => text && h("small", "loss", text),
        ),
      ),
      h("span", waits ? "badge out" : "badge", standing(game)),
    ),
  );
}

/** @param {Game} game */
function declineNote({ status, you, seats }) {
  const declined = status === "open" && you && seats.some((seat) => seat.invitation_declined);
  return declined && t("An invitation was declined, and its seat is free.");
}

/** @param {Game} game */
function standing(game) {
  const { you, result, status, seats } = game;
  if (you && result) return term(PLACES, result.places[you.seat]);
  if (status === "cancelled") return t("Cancelled");
  if (isInvitation(game)) return t("Invited");
  if (status !== "open") return isMyTurn(game) ? t("Your turn") : you ? t("In play") : t("Watch");
  // To an outsider, a seat that is kept is as good as taken.
  const taken = seats.filter((seat) => (you ? seat.state !== "free" : !isFree(seat)));
  return t("{n} of {all} seats", { n: taken.length, all: seats.length });
}
