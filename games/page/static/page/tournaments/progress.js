// Where a tournament stands for the reader, in words.

/** @import { Game, Standing, Tournament } from "api" */
import { plural, t, term } from "../base/language.js";
import { me } from "../base/session.js";
import { playerName } from "../table/naming.js";

const CANCELLATIONS = () => ({
  organiser: t("The organiser cancelled the tournament."),
  operator: t("The service’s operator cancelled the tournament."),
  too_few: t("The tournament was cancelled, as too few had entered by its start."),
  expired: t("The tournament was cancelled, as nobody started it in 30 days."),
  organiser_left: t("The tournament was cancelled, as its organiser has left the service."),
});

const WITHDRAWALS = () => ({
  timeouts: t("You were withdrawn, as you ran out of time in two games in a row."),
  left: t("You have left the tournament."),
  removed: t("You were withdrawn while your account was suspended."),
});

/** @param {Tournament} tournament */
export function whyCancelled({ cancelled_because, entry_fee }) {
  const why = cancelled_because
    ? term(CANCELLATIONS, cancelled_because)
    : t("The tournament was cancelled.");
  return entry_fee ? why + " " + t("Every entry fee has been returned.") : why;
}

/** Empty unless I am withdrawn. @param {Tournament} tournament */
export function whyWithdrawn({ you }) {
  return you?.withdrawn_because ? term(WITHDRAWALS, you.withdrawn_because) : "";
}

/**
 * @param {Tournament} tournament
 * @param {Game} game One of its games, which has finished.
 * @param {Standing[]} standings Needed once the tournament has finished.
 */
export function progressOf(tournament, game, standings) {
  const { status, you } = tournament;
  if (status === "cancelled") return whyCancelled(tournament);
  const mine =
    game.you && !you ? t("A substitute has taken over your place.") : whyWithdrawn(tournament);
  const next = status === "finished" ? outcome(standings) : !mine && whatComes(tournament, game);
  return [mine, next].filter(Boolean).join(" ");
}

/** @param {Standing[]} standings */
export function outcome(standings) {
  const mine = standings.find(({ player }) => player.id === me?.id);
  if (!mine) {
    const names = standings
      .filter(({ rank }) => rank === 1)
      .map(({ player }) => playerName(player));
    return t("The tournament has finished. First place: {names}.", { names: names.join(", ") });
  }
  const { rank, prize: n } = mine;
  const placed = t("The tournament has finished. Your rank is {rank} of {all}.", {
    rank,
    all: standings.length,
  });
  return n ? placed + " " + plural("You won {n} chip.", "You won {n} chips.", { n }) : placed;
}

/** @param {Tournament} tournament @param {Game} game */
function whatComes({ round, rounds, you }, game) {
  if (you?.state === "waiting") return t("You play from the next round.");
  if (you?.bye) return t("You sit out round {round}.", { round });
  const movedOn = round !== game.tournament?.round || you?.game !== game.id;
  if (!you || movedOn) return t("Round {round} of {rounds} is being played.", { round, rounds });
  if (round === rounds)
    return t("This is the last round. The standings are final when every table has finished.");
  if (you.state === "leaving") return t("You leave when this round ends.");
  return t("Wait for round {next}. It is dealt when every table has finished round {round}.", {
    round,
    next: round + 1,
  });
}
