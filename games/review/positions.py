"""The position before each move of a game."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.cards import CardSet, card_set
from games.engine.play import apply, played
from games.engine.state import Move, PlayedMove, State
from games.engine.view import SeatView, seat_view
from games.review.reasons import Reason, reason_for


class Position(NamedTuple):
    state: State
    history: tuple[PlayedMove, ...]
    move: Move
    """The one that was made from it."""

    @property
    def view(self) -> SeatView:
        return seat_view(self.state, self.move.seat)

    @property
    def made(self) -> CardSet:
        return card_set(self.move.cards)

    def reason_against(self, best: CardSet) -> Reason | None:
        return reason_for(self.view, self.history, self.made, best)


def positions(state: State, moves: Sequence[Move]) -> dict[int, Position]:
    """By the move's number."""
    found: dict[int, Position] = {}
    history: tuple[PlayedMove, ...] = ()
    for move in moves:
        after = apply(state, move)
        found[after.move_count] = Position(state, history, move)
        state, history = after, (*history, played(state, move, after))
    return found
