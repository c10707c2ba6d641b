"""What one seat, or a spectator, may see. This is the one place where cards are hidden."""

from typing import NamedTuple

from games.engine.cards import CardSet
from games.engine.legality import can_pass, legal_plays
from games.engine.rules import Rules
from games.engine.state import Chop, Peek, Result, Seat, SeatState, State, Table


class PublicView(NamedTuple):
    rules: Rules
    cards_left: tuple[int, ...]
    seat_states: tuple[SeatState, ...]
    places: tuple[int | None, ...]
    turn: Seat | None
    must_open_with_lowest: bool
    table: Table | None
    declined: frozenset[Seat]
    locked_out: frozenset[Seat]
    has_played: frozenset[Seat]
    trick: int
    move_count: int
    chops: tuple[Chop, ...]
    result: Result | None


class SeatView(NamedTuple):
    public: PublicView
    seat: Seat
    hand: CardSet
    legal_plays: tuple[CardSet, ...]
    can_pass: bool
    peeks_left: int
    peeked: tuple[Peek, ...]


def public_view(state: State) -> PublicView:
    return PublicView(
        rules=state.rules,
        cards_left=tuple(map(int.bit_count, state.hands)),
        seat_states=state.seat_states,
        places=state.places,
        turn=state.turn,
        must_open_with_lowest=state.must_open_with_lowest,
        table=state.table,
        declined=state.declined,
        locked_out=state.locked_out,
        has_played=state.has_played,
        trick=state.trick,
        move_count=state.move_count,
        chops=state.chops,
        result=state.result,
    )


def seat_view(state: State, seat: Seat) -> SeatView:
    return SeatView(
        public=public_view(state),
        seat=seat,
        hand=state.hands[seat],
        legal_plays=tuple(legal_plays(state, seat)),
        can_pass=can_pass(state, seat),
        peeks_left=state.peeks_left(seat),
        peeked=tuple(peek for peek in state.peeks if peek.seat == seat),
    )
