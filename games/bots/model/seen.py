"""Converts a seat's view and the history into the numbers that networks and playouts use."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from games.bots.model.customs import passing_risks_cover
from games.bots.model.plays import MOST_MOVES, shortlist
from games.bots.model.position import DECK, NO_SEAT, PASS, Position, SeatSet
from games.bots.model.stakes import pay
from games.bots.model.tells import TELLS, note_denials, note_move
from games.bots.model.terms import Terms, terms_of
from games.engine.cards import CardSet
from games.engine.rules import MAX_SEATS
from games.engine.state import Move, PlayedMove, Seat, State
from games.engine.view import SeatView, seat_view


def read_view(
    view: SeatView, history: Sequence[PlayedMove], known: Mapping[Seat, CardSet] | None = None
) -> tuple[Terms, Position]:
    """As if the seat were on turn. Every other hand that is not `known` is left empty."""
    hands = {**(known or {}), view.seat: view.hand}
    public = view.public
    seats = range(len(public.cards_left))
    terms = terms_of(public.rules, len(seats))
    no_seat = [0] * (MAX_SEATS - len(seats))
    table = public.table.play.cards if public.table else 0
    played = table
    for move in history:
        played |= move.cards
    position = Position(
        hands=[hands.get(seat, 0) for seat in range(MAX_SEATS)],
        cards_left=[*public.cards_left, *no_seat],
        unplayed=DECK ^ played,
        turn=view.seat,
        must_open_with_lowest=public.must_open_with_lowest,
        table=table,
        owner=public.table.seat if public.table else view.seat,
        in_play=_seat_set(seat for seat in seats if public.seat_states[seat] == "playing"),
        declined=_seat_set(public.declined),
        locked_out=_seat_set(public.locked_out),
        has_played=_seat_set(public.has_played),
        frozen=_seat_set(seat for seat in seats if public.seat_states[seat] == "frozen"),
        places=[*(place or 0 for place in public.places), *no_seat],
        pot=0,
        chopped=0,
        chopper=0,
        paid=[0] * MAX_SEATS,
        stakes=[0] * MAX_SEATS,
    )
    for chop in public.chops:
        if chop.trick == public.trick:
            position.chopped, position.chopper, position.pot = chop.chopped, chop.chopper, chop.pot
        elif not chop.excused:
            pay(terms, position, chop.chopped, chop.chopper, chop.pot)
    for answered, move in answers(history):
        note_denials(terms, position, move.seat, answered, move.cards)
    if passing_risks_cover(terms, position) and _has_passed_needlessly(terms, position, history):
        position.passer = view.seat
    return terms, position


def face_up(state: State, history: Sequence[PlayedMove]) -> tuple[Terms, Position]:
    """The whole of a game in progress, which no seat sees."""
    assert state.turn is not None
    terms, position = read_view(seat_view(state, state.turn), history, dict(enumerate(state.hands)))
    *seats, position.won_with_three = state.marks
    position.passer, position.feeder, position.fed = (NO_SEAT if s is None else s for s in seats)
    return terms, position


def peeked_hands(view: SeatView, history: Sequence[PlayedMove]) -> dict[Seat, CardSet]:
    """What is left of the hands that the seat has looked at."""
    played = sum(move.cards for move in history)
    return {peek.target: peek.cards & ~played for peek in view.peeked}


def read_tells(history: Sequence[PlayedMove]) -> list[int]:
    tells = [0] * (TELLS * MAX_SEATS)
    for table, move in answers(history):
        note_move(tells, move.seat, table, move.cards)
    return tells


def answers(history: Sequence[PlayedMove]) -> Iterator[tuple[CardSet, PlayedMove]]:
    """Each play and pass, after the table that it answered."""
    table = 0
    for move in history:
        if move.action in ("play", "pass"):
            yield table, move
        table = 0 if move.ends_trick else move.cards or table


def choices(view: SeatView, terms: Terms, position: Position) -> list[CardSet]:
    """Those of the engine's legal moves that are on the shortlist."""
    moves = [PASS] * MOST_MOVES
    listed = set(moves[: shortlist(terms, position, moves)])
    legal = (*view.legal_plays, PASS) if view.can_pass else view.legal_plays
    return [move for move in legal if move in listed]


def as_move(seat: Seat, cards: CardSet) -> Move:
    return Move.play(seat, cards) if cards else Move(seat, "pass")


def _has_passed_needlessly(terms: Terms, position: Position, history: Sequence[PlayedMove]) -> bool:
    """For a seat that has yet to play, and so still holds what it held then."""
    return not position.has_played >> position.turn & 1 and any(
        shortlist(terms, replace(position, table=table, locked_out=0), [PASS] * MOST_MOVES) > 1
        for table, move in answers(history)
        if move.seat == position.turn
    )


def _seat_set(seats: Iterable[Seat]) -> SeatSet:
    return sum(1 << seat for seat in seats)
