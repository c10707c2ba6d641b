"""When a bot may jump in. It never does so before people have had time to move."""

from datetime import datetime, timedelta
from itertools import takewhile

from games.bots.levels import may_interject
from games.models import Seat
from games.services.sittings import Sitting

PEOPLE_FIRST = timedelta(seconds=5)
"""Or a tenth of the turn's time, if that is longer."""


def due_at(sitting: Sitting) -> datetime | None:
    """When bots stop waiting for the person on turn, if any would jump in ahead of them."""
    game = sitting.game
    if not (sitting.rules.jump_in and game.waiting_for_id and game.turn_started_at):
        return None
    # By correspondence nobody is watching, so no wait would be long enough.
    if game.by_correspondence or not _able_to_jump(sitting, _waiting(sitting)):
        return None
    return game.turn_started_at + max(PEOPLE_FIRST, timedelta(seconds=game.turn_seconds / 10))


def jumpers(sitting: Sitting, now: datetime) -> list[Seat]:
    """The bots that may be asked now. On a bot's turn, those that would skip no person."""
    waiting = _waiting(sitting)
    if sitting.on_turn and sitting.on_turn.bot:
        return _able_to_jump(sitting, list(takewhile(lambda seat: seat.bot, waiting)))
    at = due_at(sitting)
    return _able_to_jump(sitting, waiting) if at and at <= now else []


def _waiting(sitting: Sitting) -> list[Seat]:
    """The seats after the one on turn that have yet to answer the table, in order."""
    if sitting.on_turn is None or (table := sitting.state.table) is None:
        return []
    state = sitting.state
    return [
        sitting.seats[seat]
        for seat in state.seats_after(sitting.on_turn.number)
        if state.in_play(seat) and seat != table.seat and seat not in state.declined
    ]


def _able_to_jump(sitting: Sitting, seats: list[Seat]) -> list[Seat]:
    return [seat for seat in seats if may_interject(seat.bot, sitting.rules)]
