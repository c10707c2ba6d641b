"""Whom a full table must wait for, and for how long.

A fast table needs everyone present. A slow one with a stake waits only for a player who would
not learn of the deal: no notice reaches them, and they have not looked in for a turn's length.
"""

from datetime import datetime, timedelta

from django.db.models import Q

from accounts.models import Player
from accounts.notices.services.outbox import notify
from accounts.services.locks import locked_players
from games.models import CORRESPONDENCE_SECONDS, Game, Seat
from games.services import notices, outages, presence
from games.services.pauses import run_for
from games.services.sittings import Sitting

TIME_TO_RETURN = timedelta(minutes=2)
LEAST_AT_A_SLOW_TABLE = timedelta(days=1)


def review(sitting: Sitting, now: datetime) -> list[Seat]:
    """The seats that a full table waits for. Tells the newly absent, and sets `game.due_at`."""
    game = sitting.game
    if all(_is_ready(game, player, now) for player in sitting.sitters):
        forget(sitting)
        return []
    # Under their locks, a return is either seen here or finds `return_by` and wakes the table.
    with locked_players(player.id for player in sitting.sitters) as locked:
        moments = [game.expires_at]
        for seat in sitting.seats:
            if not seat.player_id:
                continue
            player = seat.player = locked[seat.player_id]
            if _is_ready(game, player, now):
                _stop_awaiting(seat)
                moments.append(_ready_until(game, player))
            else:
                _await(game, seat, player, now)
                moments.append(seat.return_by)
    game.due_at = min(filter(None, moments), default=None)
    return [seat for seat in sitting.seats if seat.return_by]


def forget(sitting: Sitting) -> None:
    for seat in sitting.seats:
        _stop_awaiting(seat)


def absent(*, turn_seconds: int, stake: int, now: datetime) -> Q:
    """The seats that a table with these terms would wait for."""
    if turn_seconds < CORRESPONDENCE_SECONDS:
        on_call = Q(player__program=True, player__has_webhooks=True)
        return Q(joined=True) & ~(Q(player__present_until__gt=now) | on_call)
    if not stake:
        return Q(pk__in=[])
    return Q(
        joined=True,
        player__present_until__lte=now - _slow_wait(turn_seconds),
        player__has_webhooks=False,
        player__has_push=False,
    ) & ~Q(player__email_confirmed=True, player__notify_by_email=True)


def _is_ready(game: Game, player: Player, now: datetime) -> bool:
    if not game.by_correspondence:
        return presence.is_here(player, now)
    until = _ready_until(game, player)
    return until is None or until > now


def _ready_until(game: Game, player: Player) -> datetime | None:
    """If nothing more is heard from the player. None for one who needs not be heard from."""
    if not game.by_correspondence:
        return None if player.on_call else player.present_until
    can_be_told = player.has_webhooks or player.has_push or player.wants_mail
    if can_be_told or not (game.stake and player.present_until):
        return None
    return player.present_until + _slow_wait(game.turn_seconds)


def _slow_wait(turn_seconds: int) -> timedelta:
    return max(LEAST_AT_A_SLOW_TABLE, timedelta(seconds=turn_seconds))


def _await(game: Game, seat: Seat, player: Player, now: datetime) -> None:
    if seat.awaited_since is None:
        notify([player], notices.TABLE_WAITING, about=game.id)
    # The machine's clock may have been set back since.
    seat.awaited_since = min(seat.awaited_since or now, now)
    time = _slow_wait(game.turn_seconds) if game.by_correspondence else TIME_TO_RETURN
    gaps = outages.gaps(seat.awaited_since, now)
    seat.return_by = run_for(time, seat.awaited_since, gaps)
    seat.save(update_fields=["awaited_since", "return_by"])


def _stop_awaiting(seat: Seat) -> None:
    if seat.awaited_since:
        seat.awaited_since = seat.return_by = None
        seat.save(update_fields=["awaited_since", "return_by"])
