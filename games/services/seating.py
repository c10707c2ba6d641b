"""Shared steps for changing an open table's seats, and dealing once it is full."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.services import players
from accounts.services.locks import locked_players, wake
from games.models import Game, Seat
from games.services import (
    absences,
    moves,
    notices,
    outages,
    presence,
    series,
    settlement,
    sittings,
)
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

MAX_UNFINISHED_GAMES = 200


@contextmanager
def changing(game_id: UUID) -> Iterator[Sitting]:
    """The game under its lock, for a change that `changed` then sees through."""
    with sittings.locked(game_id) as sitting:
        yield sitting
        changed(sitting)


def changed(sitting: Sitting) -> None:
    """The change that fills the last seat deals, unless a player is absent."""
    sitting.game.version += 1
    if sitting.game.previous_id:
        _carry_over(sittings.load(sitting.game.previous_id), sitting)
    settlement.foresee_rating(sitting)
    if not sitting.is_full:
        absences.forget(sitting)
        sitting.game.due_at = sitting.game.expires_at
        sitting.save()
    elif absences.review(sitting, clock.now()):
        sitting.save()
    else:
        presence.forget_dealt(sitting.game, sitting.sitters)
        moves.deal(sitting)


def attend(sitting: Sitting, now: datetime) -> None:
    """For an open table that has fallen due."""
    game = sitting.game
    if game.expires_at and game.expires_at <= now:
        cancel(sitting)
    elif sitting.is_full:
        _attend_full(sitting, now)
    else:
        game.due_at = game.expires_at
        sitting.save()


def _attend_full(sitting: Sitting, now: datetime) -> None:
    game, shown = sitting.game, [seat.return_by for seat in sitting.seats]
    with locked_players(player.id for player in sitting.sitters) as locked:
        awaited = absences.review(sitting, now)
        late = [
            seat for seat in awaited if seat.return_by and outages.has_surely_come(seat.return_by)
        ]
        if any(seat.player_id == game.creator_id for seat in late):
            # The creator's `return_by` stays, to show why.
            settlement.cancel(sitting)
        elif late or not awaited:
            notices.tell(sitting, notices.SEAT_LOST, late)
            for seat in late:
                assert seat.player_id is not None
                settlement.stand_up(game, seat, locked[seat.player_id])
                vacate(game, seat)
            changed(sitting)
        else:
            if shown != [seat.return_by for seat in sitting.seats]:
                game.version += 1
            sitting.save()


def cancel(sitting: Sitting) -> None:
    absences.forget(sitting)
    settlement.cancel(sitting)


def sit(game: Game, seat: Seat, player: Player, client_seed: str) -> None:
    """The player must be locked, as in `keep_for`. Save the seat."""
    players.check_active(player)
    if player.unfinished_games >= MAX_UNFINISHED_GAMES:
        raise Problem(
            "too_many_games",
            say(
                "You already sit at {most} unfinished games. Finish or leave one.",
                most=MAX_UNFINISHED_GAMES,
            ),
        )
    player.unfinished_games += 1
    keep_for(seat, player)
    seat.joined, seat.client_seed = True, client_seed
    ledger.hold(player, amount=game.hold, game=game.id, seating=seat.seated_at_version)
    if presence.matters_at(game):
        presence.arrive(player)


def keep_for(seat: Seat, player: Player) -> None:
    wake(player)
    seat.player, seat.seated_at_version = player, player.version


def vacate(game: Game, seat: Seat, *, declined: bool = False) -> None:
    seat.invitation_declined = declined
    seat.player, seat.joined, seat.bot, seat.client_seed = None, False, "", ""
    seat.reserve = timedelta(seconds=game.reserve_seconds)
    seat.save()


def free_seat(sitting: Sitting) -> Seat:
    for seat in sitting.seats:
        if seat.is_free:
            return seat
    if sitting.is_full:
        raise Problem("not_open", say("Every seat at this table is taken."))
    raise Problem("not_open", say("The seats that are left are kept for invited players."))


def check_open(game: Game) -> None:
    if game.status != Game.Status.OPEN or (game.expires_at and game.expires_at <= clock.now()):
        raise not_open(game)


def not_open(game: Game) -> Problem:
    if game.started_at:
        return Problem("not_open", say("The cards have been dealt."))
    return Problem("not_open", say("This table was cancelled or has expired."))


def _carry_over(previous: Sitting, sitting: Sitting) -> None:
    for seat in sitting.seats:
        if seat.series_stakes != (score := series.score_before(previous, seat)):
            seat.series_stakes = score
            seat.save(update_fields=["series_stakes"])
    sitting.game.opener = series.opener_after(previous, sitting.seats)
