"""A turn's clock: its deadline, its reminders, and the reserve that pays for overtime.

The clock stands still in outages and in its player's holidays. Each moment is worked out afresh
from the turn's start and those pauses, so nothing is given back twice. A tournament's table has
only so much time for holidays, `holiday_left`, which its seats share.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import Player
from accounts.notices.models import Notice
from games.holidays.services import allowance
from games.models import Game, Seat
from games.services import notices, outages
from games.services.pauses import Pause, earliest, paused_between, run_for
from games.services.sittings import Sitting

REMIND_AT = 0.8
HOLIDAY_LIMIT = "holiday_limit"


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
        warn_of_limit(sitting, seat, now)


def stop(sitting: Sitting, now: datetime) -> None:
    """End the turn. Its holidays count against the table's limit, its overtime against reserve."""
    game, seat, began = sitting.game, sitting.on_turn, sitting.game.turn_started_at
    if not (seat and began):
        return
    overtime = now - began - timedelta(seconds=game.turn_seconds)
    if seat.reserve and overtime > timedelta():
        overtime -= paused_between(began, now, _pauses(game, seat, now))
        if overtime > timedelta():
            seat.reserve = max(timedelta(), seat.reserve - overtime)
            seat.save(update_fields=["reserve"])
    if game.holiday_left and (used := paused_between(began, now, _away(game, seat))):
        game.holiday_left -= used


def reset(waiting: Sequence[Sitting], player: Player, now: datetime) -> None:
    """After the one player whom they wait for has changed a holiday. The sweep does what is due."""
    if not waiting:
        return
    # The oldest turn's pauses hold those of the rest, so they are read once.
    since = min(sitting.game.turn_started_at or now for sitting in waiting)
    gaps, taken = outages.gaps(since, now), allowance.taken(player, since)
    for sitting in waiting:
        game, seat = sitting.game, sitting.on_turn
        assert seat is not None
        moments = _moments(game, seat, [*gaps, *_within_limit(game, taken)])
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
    back_at = allowance.away_until(seat.sitter, now)
    if not back_at or game.holiday_left is None:
        return back_at
    if game.waiting_for_id != seat.player_id:
        return back_at if game.holiday_left else None
    return next((end for _, end in _away(game, seat) if end > now), None)


def warn_of_limit(sitting: Sitting, seat: Seat, now: datetime) -> None:
    if outlasts_limit(sitting.game, seat, now):
        notices.tell(sitting, HOLIDAY_LIMIT, [seat])


def outlasts_limit(game: Game, seat: Seat, now: datetime) -> bool:
    """Whether the seat's clock may run before its player is back from a holiday."""
    if game.holiday_left is None or game.has_ended or not seat.sitter:
        return False
    if not (back_at := allowance.away_until(seat.sitter, now)):
        return False
    if game.waiting_for_id != seat.player_id:
        return back_at > now + game.holiday_left
    return back_at != away_until(game, seat, now)


def _marks(game: Game, seat: Seat) -> list[timedelta]:
    """How long the clock runs until each reminder, and lastly until the deadline."""
    turn = timedelta(seconds=game.turn_seconds)
    in_reserve = [turn + seat.reserve * REMIND_AT] if seat.reserve else []
    return [turn * REMIND_AT, *in_reserve, turn + seat.reserve]


def _moments(game: Game, seat: Seat, pauses: list[Pause]) -> list[datetime]:
    """When the clock reaches each of its marks."""
    assert game.turn_started_at is not None
    return [run_for(time, game.turn_started_at, pauses) for time in _marks(game, seat)]


def _pauses(game: Game, seat: Seat, now: datetime) -> list[Pause]:
    assert game.turn_started_at is not None
    return [*outages.gaps(game.turn_started_at, now), *_away(game, seat)]


def _away(game: Game, seat: Seat) -> list[Pause]:
    """The holidays that stop the clock of the present turn, which is this seat's."""
    if not (game.holidays and seat.player and game.turn_started_at):
        return []
    return _within_limit(game, allowance.taken(seat.player, game.turn_started_at))


def _within_limit(game: Game, taken: list[Pause]) -> list[Pause]:
    if game.holiday_left is None or game.turn_started_at is None:
        return taken
    return earliest(game.holiday_left, game.turn_started_at, taken)
