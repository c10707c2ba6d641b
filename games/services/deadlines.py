"""What happens when a game falls due: a reminder, a timeout, or a table's expiry."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.db import InterfaceError, OperationalError

from games.models import Game
from games.services import clocks, moves, records, seating, sittings
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock

logger = logging.getLogger(__name__)

SET_ASIDE_FOR = timedelta(minutes=1)


def attend(*, game_id: UUID) -> None:
    """Goes by the game's own row and the time, so it is safe early, late or twice."""
    with sittings.locked(game_id) as sitting:
        game, seat, now = sitting.game, sitting.on_turn, clock.now()
        if game.status == Game.Status.OPEN:
            seating.attend(sitting, now)
        elif seat and seat.player and clocks.has_run_out(sitting, seat, now):
            _time_out(sitting, now)


def _time_out(sitting: Sitting, now: datetime) -> None:
    """Never sooner than the game's own record allows, whatever the stored deadline says."""
    game, keeper = sitting.game, records.timekeeper_of(sitting)
    left = keeper.time_left(records.time_at(sitting, now))
    if left > timedelta():
        game.deadline = game.due_at = now + left
        game.version += 1
        sitting.save()
    else:
        moves.make(sitting, keeper.timeout(), by="timeout", now=now)


@contextmanager
def set_aside_on_error(game_id: UUID) -> Iterator[None]:
    """A game that raises is tried again later, and holds up no other game meanwhile."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Game %s is set aside after an error", game_id)
        waiting = Game.objects.filter(id=game_id, due_at__isnull=False)
        waiting.update(due_at=clock.now() + SET_ASIDE_FOR)
