"""The values that make up a game. All are immutable: a move gives a new `State`."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from games.engine.cards import Card, CardSet, cards_in
from games.engine.rules import InstantWin, Rules
from games.engine.shapes import Combination, Shape

Seat: TypeAlias = int
Action = Literal["play", "pass", "resign", "peek"]
ACTIONS = get_args(Action)
SeatState = Literal["playing", "out", "resigned", "frozen"]
Reason = Literal[
    "instant_win", "chop", "frozen", "loser", "place", "cards", "leftover", "three_of_spades"
]

NOBODY: frozenset[Seat] = frozenset()


class Move(NamedTuple):
    """What a seat asks to do. `cards` is as it named them, so it may name one twice."""

    seat: Seat
    action: Action
    cards: tuple[Card, ...] = ()
    target: Seat | None = None

    @classmethod
    def play(cls, seat: Seat, cards: CardSet) -> "Move":
        return cls(seat, "play", cards_in(cards))


class PlayedMove(NamedTuple):
    """A move in the public history."""

    number: int
    seat: Seat
    action: Action
    cards: CardSet
    target: Seat | None
    shape: Shape | None
    trick: int
    ends_trick: bool


class Table(NamedTuple):
    """The play to beat, and the seat that owns it."""

    seat: Seat
    play: Combination


class Peek(NamedTuple):
    seat: Seat
    target: Seat
    cards: CardSet
    move: int


class Chop(NamedTuple):
    """A trick's chain of chops so far. `excused`: the chopped seat went out with that play."""

    trick: int
    chopped: Seat
    chopper: Seat
    pot: int
    excused: bool


class Payment(NamedTuple):
    payer: Seat
    payee: Seat
    stakes: int
    reason: Reason
    covered: Seat | None = None
    """The seat that owed it, if the payer is covering."""


class Result(NamedTuple):
    places: tuple[int, ...]
    instant_win: InstantWin | None
    payments: tuple[Payment, ...]

    @property
    def winner(self) -> Seat:
        return self.places.index(1)

    def stakes_won(self, seat: Seat) -> int:
        """Negative for a loss."""
        return sum(p.stakes * ((p.payee == seat) - (p.payer == seat)) for p in self.payments)


class Marks(NamedTuple):
    """What the customs remember of earlier moves. It tells of hidden cards, so no view has it."""

    passer: Seat | None = None
    """The first seat that passed with a legal play, while a whole table could be frozen."""
    feeder: Seat | None = None
    """The seat whose single, the last play, was not its highest, with `fed` next on one card."""
    fed: Seat | None = None
    won_with_three: bool = False


NO_MARKS = Marks()


class State(NamedTuple):
    """Everything about a game, hidden cards included. Show a seat only its `view`."""

    rules: Rules
    hands: tuple[CardSet, ...]
    seat_states: tuple[SeatState, ...]
    places: tuple[int | None, ...]
    turn: Seat | None
    must_open_with_lowest: bool
    table: Table | None = None
    declined: frozenset[Seat] = NOBODY
    locked_out: frozenset[Seat] = NOBODY
    has_played: frozenset[Seat] = NOBODY
    trick: int = 1
    move_count: int = 0
    peeks: tuple[Peek, ...] = ()
    chops: tuple[Chop, ...] = ()
    result: Result | None = None
    marks: Marks = NO_MARKS

    def in_play(self, seat: Seat) -> bool:
        return self.seat_states[seat] == "playing"

    def seats_after(self, seat: Seat) -> tuple[Seat, ...]:
        """The other seats in turn order."""
        return _SEATS_AFTER[len(self.hands)][seat]

    def peeks_left(self, seat: Seat) -> int:
        return self.rules.peeks - sum(peek.seat == seat for peek in self.peeks)


_SEATS_AFTER = [
    [tuple((seat + step) % seats for step in range(1, seats)) for seat in range(seats)]
    for seats in range(5)
]
