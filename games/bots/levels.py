"""The bots by name, and the one call through which the service asks for a move."""

from collections.abc import Sequence

from games.bots import easy
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView

_BOTS = {"easy": easy.choose}
LEVELS = tuple(_BOTS)


def decide(level: str, view: SeatView, history: Sequence[PlayedMove]) -> Move:
    return _BOTS[level](view, history)
