"""Standing orders: what a seat has asked to be done when its turn comes."""

from games.engine.legality import can_pass, legal_plays
from games.engine.state import Move, State
from games.models import Seat


def take_move(seat: Seat, state: State) -> Move | None:
    """The move that the orders of the seat on turn make, if any. This uses up a `play`."""
    if not (seat.auto_pass or seat.order_trick):
        return None
    plays = legal_plays(state, seat.number)
    cards, seat.order_play = seat.order_play, None
    if not seat.order_pass_trick:
        seat.order_trick = None
    if cards and cards in plays:
        return Move.play(seat.number, cards)
    if can_pass(state, seat.number) and (seat.order_pass_trick or (seat.auto_pass and not plays)):
        return Move(seat.number, "pass")
    return None


def drop_for_trick(seat: Seat) -> None:
    seat.order_trick, seat.order_pass_trick, seat.order_play = None, False, None
