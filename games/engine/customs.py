"""What a move means for the customs: covering (đền), and going out with the three of spades."""

from typing import NamedTuple

from games.engine.cards import THREE_OF_SPADES, CardSet
from games.engine.state import Marks, Seat, State
from games.engine.view import PublicView, SeatView, seat_view


class WouldCover(NamedTuple):
    """The moves that put a seat at risk of covering."""

    passing: bool = False
    plays: tuple[CardSet, ...] = ()


def would_cover(view: SeatView) -> WouldCover:
    """From the seat's own view, so it cannot tell whether another seat is already at risk."""
    public, rules = view.public, view.public.rules
    # With fewer there is nobody to cover for, as a seat that has resigned pays for itself.
    if not rules.covers or public.seat_states.count("playing") < 3:
        return WouldCover()
    may_freeze = "frozen" in rules.covers and rules.penalties and rules.penalties.frozen
    only_one_has_played = [public.seat_states[seat] for seat in public.has_played] == ["playing"]
    passing = bool(may_freeze and only_one_has_played and view.can_pass and view.legal_plays)
    if "last_card" not in rules.covers or rules.plays_on:
        return WouldCover(passing)
    fed = _next_in_play(public, view.seat)
    if public.cards_left[fed] > 1 or fed in public.locked_out:
        return WouldCover(passing)
    singles = tuple(cards for cards in view.legal_plays if cards.bit_count() == 1)
    return WouldCover(passing, singles[:-1])


def marks_after_pass(state: State, seat: Seat) -> Marks:
    marks = state.marks
    is_open = state.rules.covers and marks.passer is None and len(state.has_played) == 1
    if is_open and would_cover(seat_view(state, seat)).passing:
        return marks._replace(passer=seat)
    return marks


def marks_after_play(state: State, seat: Seat, cards: CardSet) -> Marks:
    rules, marks = state.rules, state.marks
    goes_out = cards == state.hands[seat]
    if goes_out and cards == THREE_OF_SPADES and 1 not in state.places:
        marks = marks._replace(won_with_three=rules.three_of_spades_win > 1)
    # The seat that was fed holds one card, so any play of its own on that table ends the game.
    if "last_card" not in rules.covers or (seat == marks.fed and state.table):
        return marks
    # Building a view is expensive, and only needed once some hand is down to one card.
    if 1 in map(int.bit_count, state.hands):
        view = seat_view(state, seat)
        if cards in would_cover(view).plays:
            return marks._replace(feeder=seat, fed=_next_in_play(view.public, seat))
    return marks._replace(feeder=None, fed=None)


def covering_seat(state: State) -> Seat | None:
    """Who covers, once the winner has gone out and seats have been frozen."""
    if state.seat_states.count("frozen") == len(state.hands) - 1:
        return state.marks.passer
    return state.marks.feeder


def _next_in_play(view: PublicView, seat: Seat) -> Seat:
    seats = len(view.seat_states)
    after = ((seat + step) % seats for step in range(1, seats))
    return next(other for other in after if view.seat_states[other] == "playing")
