"""The `easy` bot. Its play is fixed, because it is the baseline for the others."""

from collections.abc import Sequence

from games.engine.cards import lowest
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView


def choose(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    """Follow with the lowest play; lead the longest play that holds the lowest playable card."""
    plays = view.legal_plays
    if not plays:
        return Move(view.seat, "pass")
    if view.public.table:
        return Move.play(view.seat, plays[0])
    card = min(map(lowest, plays))
    # Of equally long plays, max keeps the first, which is the lowest.
    return Move.play(view.seat, max((cards for cards in plays if cards & card), key=int.bit_count))
