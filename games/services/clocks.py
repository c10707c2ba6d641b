"""A turn's clock: its deadline, its reminders, and the reserve that pays for overtime."""

from datetime import datetime, timedelta

from accounts.models import Notice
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
        game.deadline = now + _turn_time(game) + seat.reserve
        game.due_at = _reminders(game, seat, game.deadline)[0]


def stop(sitting: Sitting, now: datetime) -> None:
    """End the turn, and take what it ran over from the seat's reserve."""
    game, seat = sitting.game, sitting.on_turn
    if not (seat and seat.reserve and game.turn_started_at):
        return
    overtime = now - game.turn_started_at - _turn_time(game)
    if overtime > timedelta():
        overtime = max(timedelta(), overtime - outages.downtime(game.turn_started_at, now))
        seat.reserve = max(timedelta(), seat.reserve - overtime)
        seat.save(update_fields=["reserve"])


def has_run_out(sitting: Sitting, seat: Seat, now: datetime) -> bool:
    """Give back time lost to outages. If some is then left, send any reminder that is due."""
    game = sitting.game
    assert game.turn_started_at is not None
    lost = outages.downtime(game.turn_started_at, now)
    deadline = game.turn_started_at + _turn_time(game) + seat.reserve + lost
    if deadline <= now:
        return True
    if deadline != game.deadline:
        game.deadline = deadline
        game.version += 1
    reminders = _reminders(game, seat, deadline)
    due = sum(moment <= now for moment in reminders)
    if due > game.reminders_sent:
        game.reminders_sent = due
        notices.tell(sitting, Notice.Type.DEADLINE_NEAR, [seat])
    game.due_at = [*reminders, deadline][game.reminders_sent]
    sitting.save()
    return False


def _reminders(game: Game, seat: Seat, deadline: datetime) -> list[datetime]:
    """Counted back from the deadline, so that they move with it."""
    in_turn = deadline - seat.reserve - _turn_time(game) * (1 - REMIND_AT)
    in_reserve = deadline - seat.reserve * (1 - REMIND_AT)
    return [in_turn, in_reserve] if seat.reserve else [in_turn]


def _turn_time(game: Game) -> timedelta:
    return timedelta(seconds=game.turn_seconds)
