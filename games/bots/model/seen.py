"""From what a seat sees to the numbers that the networks and playouts work on."""

from collections.abc import Iterable, Sequence

from games.bots.model.plays import MOST_MOVES, shortlist
from games.bots.model.position import DECK, PASS, Position, SeatSet
from games.bots.model.stakes import pay
from games.bots.model.tells import TELLS, note_move
from games.bots.model.terms import Terms, terms_of
from games.engine.cards import CardSet
from games.engine.rules import MAX_SEATS
from games.engine.state import Move, PlayedMove, Seat
from games.engine.view import SeatView


def read_view(view: SeatView, history: Sequence[PlayedMove]) -> tuple[Terms, Position]:
    """For the seat on turn. Every other hand is left empty."""
    public = view.public
    seats = range(len(public.cards_left))
    terms = terms_of(public.rules, len(seats))
    no_seat = [0] * (MAX_SEATS - len(seats))
    table = public.table.play.cards if public.table else 0
    played = table
    for move in history:
        played |= move.cards
    position = Position(
        hands=[view.hand if seat == view.seat else 0 for seat in range(MAX_SEATS)],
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
    return terms, position


def read_tells(history: Sequence[PlayedMove]) -> list[int]:
    tells, table = [0] * (TELLS * MAX_SEATS), 0
    for move in history:
        if move.action in ("play", "pass"):
            note_move(tells, move.seat, table, move.cards)
        table = 0 if move.ends_trick else move.cards or table
    return tells


def choices(view: SeatView, terms: Terms, position: Position) -> list[CardSet]:
    """Those of the engine's legal moves that are on the shortlist."""
    moves = [PASS] * MOST_MOVES
    listed = set(moves[: shortlist(terms, position, moves)])
    legal = (*view.legal_plays, PASS) if view.can_pass else view.legal_plays
    return [move for move in legal if move in listed]


def as_move(seat: Seat, cards: CardSet) -> Move:
    return Move.play(seat, cards) if cards else Move(seat, "pass")


def _seat_set(seats: Iterable[Seat]) -> SeatSet:
    return sum(1 << seat for seat in seats)
