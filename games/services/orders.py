"""Standing orders: what a seat has asked to be done when its turn comes."""

from games.engine.cards import CardSet
from games.engine.legality import can_pass, legal_plays
from games.engine.state import Move, State
from games.models import Seat


def take_move(seat: Seat, state: State) -> Move | None:
    """The move that the orders of the seat on turn make, if any. This uses up a `play`."""
    if not (seat.auto_pass or seat.order_trick):
        return None
    plays = legal_plays(state, seat.number)
    if cards := seat.order_play:
        trick = seat.order_trick if seat.order_pass_trick else None
        give(seat, trick=trick, pass_trick=seat.order_pass_trick)
    if cards and cards in plays:
        return Move.play(seat.number, cards)
    if can_pass(state, seat.number) and (seat.order_pass_trick or (seat.auto_pass and not plays)):
        return Move(seat.number, "pass")
    return None


def give(
    seat: Seat, *, trick: int | None = None, pass_trick: bool = False, play: CardSet | None = None
) -> None:
    """Replace the orders that last for one trick."""
    seat.order_trick, seat.order_pass_trick, seat.order_play = trick, pass_trick, play
    seat.save(update_fields=["auto_pass", "order_trick", "order_pass_trick", "order_play"])
