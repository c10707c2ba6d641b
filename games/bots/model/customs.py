"""Covering in a playout: the engine's `customs`."""

from games.bots.model.position import NO_SEAT, Position
from games.bots.model.terms import Terms
from games.engine.cards import SPADES, TWOS, CardSet, suits_in
from games.engine.state import Seat


def note_marks(terms: Terms, position: Position, cards: CardSet, could_play: bool) -> None:
    """Before the seat on turn makes this move."""
    seat = position.turn
    if not cards:
        if could_play and position.passer == NO_SEAT and passing_risks_cover(terms, position):
            position.passer = seat
    elif terms.covers_last_card and not (seat == position.fed and position.table):
        position.feeder = position.fed = NO_SEAT
        if position.in_play.bit_count() > 2 and feeds(terms, position, cards):
            position.feeder, position.fed = seat, _next_in_play(terms, position)


def passing_risks_cover(terms: Terms, position: Position) -> bool:
    return (
        terms.covers_frozen != 0
        and position.in_play.bit_count() > 2
        and position.has_played.bit_count() == 1
        and position.has_played & position.in_play != 0
    )


def feeds(terms: Terms, position: Position, cards: CardSet) -> bool:
    """Whether this is a single, with a higher one to spare, before a seat that could go out."""
    if cards.bit_count() != 1 or position.must_open_with_lowest:
        return False
    higher = position.hands[position.turn] & -2 * cards
    if terms.follow_suit and position.table:
        higher &= SPADES * suits_in(position.table) | TWOS
    fed = _next_in_play(terms, position)
    return higher != 0 and position.cards_left[fed] == 1 and not position.locked_out >> fed & 1


def covering_seat(terms: Terms, position: Position) -> Seat:
    """Once the winner has gone out and seats have been frozen."""
    return position.passer if position.frozen.bit_count() == terms.seats - 1 else position.feeder


def _next_in_play(terms: Terms, position: Position) -> Seat:
    seat = (position.turn + 1) % terms.seats
    while not position.in_play >> seat & 1:
        seat = (seat + 1) % terms.seats
    return seat
