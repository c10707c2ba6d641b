"""How the middle levels err: the policy judges for them, but on less than there is to see."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.bots import policy
from games.bots.model.position import DECK, PASS, Position
from games.bots.model.seen import as_move, choices, read_view
from games.engine.cards import TWOS, CardSet, lowest, top_rank
from games.engine.rules import MAX_SEATS
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView


class Attention(NamedTuple):
    counts: CardSet
    """The cards that it remembers were played. It reads nothing into anyone's moves."""
    notices: int
    """It takes an opponent with more cards than this to have as many as itself."""
    leads: int
    answers: int
    """It thinks of the leads and the answers that start from this many ranks, its lowest."""

    def choose(self, view: SeatView, history: Sequence[PlayedMove]) -> Move:
        if not view.legal_plays:
            return Move(view.seat, "pass")
        terms, position = read_view(view, history)
        moves = self._thought_of(position, choices(view, terms, position))
        return as_move(view.seat, policy.best(terms, self._as_seen(position), moves))

    def _as_seen(self, position: Position) -> Position:
        assumed = max(position.cards_left[position.turn], self.notices + 1)
        return replace(
            position,
            cards_left=[left if left <= self.notices else assumed for left in position.cards_left],
            unplayed=(position.unplayed | DECK & ~self.counts) & ~position.table,
            denied=[0] * MAX_SEATS,
            surprises=[0] * MAX_SEATS,
            passed=[0] * MAX_SEATS,
        )

    def _thought_of(self, position: Position, moves: list[CardSet]) -> list[CardSet]:
        """Nobody overlooks a pass, a two or a chop, or anything once a seat is down to one card."""
        if 1 in position.cards_left:
            return moves
        size = position.table.bit_count()
        ordinary = {
            move: top_rank(lowest(move))
            for move in moves
            if move != PASS and not move & TWOS and size in (0, move.bit_count())
        }
        ranks = sorted(set(ordinary.values()))[: self.answers if size else self.leads]
        return [move for move in moves if move not in ordinary or ordinary[move] in ranks]
