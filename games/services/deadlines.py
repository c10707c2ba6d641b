"""What happens when a game falls due: a reminder, a timeout, or a table's expiry."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db import InterfaceError, OperationalError

from games.engine.play import timeout_move
from games.engine.state import Move
from games.models import Game
from games.services import clocks, moves, seating, sittings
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
            if seat.timeouts_in_a_row + 1 >= game.missed_turns:
                moves.make(sitting, Move(seat.number, "resign"), by="timeout")
            else:
                moves.make(sitting, timeout_move(sitting.state, seat.number), by="timeout")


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
