"""A turn's clock: its deadline, its reminders, and the reserve that pays for overtime.

The clock stands still in outages and in its player's holidays. Each moment is worked out afresh
from the turn's start and those pauses, so nothing is given back twice.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import Notice
from accounts.services import holidays
from accounts.services.holidays import Pause
from games.models import Game, Seat
from games.services import notices, outages
from games.services.sittings import Sitting

REMIND_AT = 0.8


def start(sitting: Sitting, now: datetime) -> None:
    """Start the turn of whichever seat is on turn, if any."""
    game, seat = sitting.game, sitting.on_turn
    game.turn_started_at = now if seat else None
    game.waiting_for_id = seat.player_id if seat else None
    game.reminders_sent = 0
    game.deadline = game.due_at = None
    if seat and seat.player:
        runs_from = away_until(game, seat, now) or now
        game.due_at, *_, game.deadline = (runs_from + time for time in _marks(game, seat))


def stop(sitting: Sitting, now: datetime) -> None:
    """End the turn, and take what it ran over from the seat's reserve."""
    game, seat = sitting.game, sitting.on_turn
    if not (seat and seat.reserve and game.turn_started_at):
        return
    overtime = now - game.turn_started_at - timedelta(seconds=game.turn_seconds)
    if overtime > timedelta():
        overtime -= holidays.paused_between(game.turn_started_at, now, _pauses(game, seat, now))
    if overtime > timedelta():
        seat.reserve = max(timedelta(), seat.reserve - overtime)
        seat.save(update_fields=["reserve"])


def reset(waiting: Sequence[Sitting], now: datetime) -> None:
    """After the one player whom they wait for has changed a holiday. The sweep does what is due."""
    pauses = None
    # The oldest turn's pauses hold those of the rest, so they are read once.
    for sitting in sorted(waiting, key=lambda each: each.game.turn_started_at or now):
        game, seat = sitting.game, sitting.on_turn
        assert seat is not None
        if pauses is None:
            pauses = _pauses(game, seat, now)
        moments = _moments(game, seat, pauses)
        game.deadline, game.due_at = moments[-1], moments[game.reminders_sent]


def has_run_out(sitting: Sitting, seat: Seat, now: datetime) -> bool:
    """Give back time lost to outages. If some is then left, send any reminder that is due."""
    game = sitting.game
    *reminders, deadline = moments = _moments(game, seat, _pauses(game, seat, now))
    if deadline <= now:
        return True
    if deadline != game.deadline:
        game.deadline = deadline
        game.version += 1
    due, back_at = sum(moment <= now for moment in reminders), away_until(game, seat, now)
    if due > game.reminders_sent and not back_at:
        game.reminders_sent = due
        notices.tell(sitting, Notice.Type.DEADLINE_NEAR, [seat])
    game.due_at = max(moments[game.reminders_sent], back_at or now)
    sitting.save()
    return False


def away_until(game: Game, seat: Seat, now: datetime) -> datetime | None:
    """When the seat's clock runs again, if a holiday stops it now."""
    if not (game.holidays and seat.sitter) or game.has_ended:
        return None
    return holidays.away_until(seat.sitter, now)


def _marks(game: Game, seat: Seat) -> list[timedelta]:
    """How long the clock runs until each reminder, and lastly until the deadline."""
    turn = timedelta(seconds=game.turn_seconds)
    in_reserve = [turn + seat.reserve * REMIND_AT] if seat.reserve else []
    return [turn * REMIND_AT, *in_reserve, turn + seat.reserve]


def _moments(game: Game, seat: Seat, pauses: list[Pause]) -> list[datetime]:
    """When the clock reaches each of its marks."""
    assert game.turn_started_at is not None
    return [holidays.run_for(time, game.turn_started_at, pauses) for time in _marks(game, seat)]


def _pauses(game: Game, seat: Seat, now: datetime) -> list[Pause]:
    since = game.turn_started_at
    assert since is not None
    away = holidays.taken(seat.player, since) if game.holidays and seat.player else []
    return [*outages.gaps(since, now), *away]
