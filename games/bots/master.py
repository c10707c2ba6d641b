"""The `master` bot: a search that minds how each opponent plays.

It also peeks and jumps in, where the rules allow. Importing this compiles the search.
"""

from collections.abc import Sequence

from games.bots.model.position import DECK
from games.bots.model.seen import as_move, peeked_hands
from games.bots.search import Method, Search
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView

METHOD = Method(
    trust=0.9,
    sharpness=0.7,
    choices_played=6,
    worth_of_a_score=0.008,
    doubt=2.0,
    most_rounds=32,
    most_effort=60_000,
)


def choose(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    """A play or a pass; or a peek, after which it is still this seat's turn."""
    if not view.legal_plays:
        return Move(view.seat, "pass")
    return _peek(view, history) or as_move(view.seat, Search(METHOD, view, history).best())


def interject(view: SeatView, history: Sequence[PlayedMove]) -> Move | None:
    """A play out of turn, if there is one that is better than waiting."""
    cards = Search(METHOD, view, history).best() if view.legal_plays else 0
    return Move.play(view.seat, cards) if cards else None


def _peek(view: SeatView, history: Sequence[PlayedMove]) -> Move | None:
    """A hand once seen is known to the end, so it looks at once: at the next seat first."""
    public, known = view.public, peeked_hands(view, history)
    unseen = DECK & ~(view.hand | sum(known.values()) | sum(move.cards for move in history))
    for step in range(1, len(public.cards_left) if view.peeks_left else 0):
        seat = (view.seat + step) % len(public.cards_left)
        is_known = seat in known or public.cards_left[seat] == unseen.bit_count()
        if public.seat_states[seat] == "playing" and not is_known:
            return Move(view.seat, "peek", target=seat)
    return None
