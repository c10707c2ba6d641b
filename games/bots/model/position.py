"""A game in progress, in a form that a playout can change in place."""

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import CardSet
from games.engine.rules import MAX_SEATS
from games.engine.state import Seat

Numbers: TypeAlias = list[int] | NDArray[np.int64]
"""A list in plain Python, and an array in compiled code."""
BySeat: TypeAlias = Annotated[list[int], MAX_SEATS]
SeatSet: TypeAlias = int
"""Bit `seat` is set for each seat."""

DECK: CardSet = (1 << 52) - 1
PASS: CardSet = 0
GAME_OVER: Seat = -1
NO_SEAT: Seat = -1
SCHOOLS, STYLES_A_SCHOOL = 62, 32
"""Styles are numbered school by school. A plane has a bit for each school."""


def waiting_for(turn: Seat) -> int:
    """In place of a move out of turn: leaving the seat on turn to make its own."""
    return ~turn


def _nothing_yet() -> list[int]:
    return [0] * MAX_SEATS


@dataclass(slots=True)
class Position:
    hands: BySeat
    cards_left: BySeat
    unplayed: CardSet
    """Every card that has not been played, whether or not it was dealt."""
    turn: Seat
    must_open_with_lowest: int
    table: CardSet
    owner: Seat
    in_play: SeatSet
    declined: SeatSet
    locked_out: SeatSet
    has_played: SeatSet
    frozen: SeatSet
    places: BySeat
    """0 for a seat that has none yet."""
    pot: int
    """What `chopped` will owe `chopper` when this trick ends."""
    chopped: Seat
    chopper: Seat
    paid: BySeat
    stakes: BySeat
    """Received less paid, so far."""
    denied: BySeat = field(default_factory=_nothing_yet)
    """The cards that a seat would not hold if it always played its lowest."""
    surprises: BySeat = field(default_factory=_nothing_yet)
    """How often it has played one of those."""
    passed: BySeat = field(default_factory=_nothing_yet)
    """A bit for each rank and size of set on which it has passed."""
    styles: BySeat = field(default_factory=_nothing_yet)
    """0 for a seat that plays as the policy does. A style is as hidden as a hand."""
    passer: Seat = NO_SEAT
    feeder: Seat = NO_SEAT
    fed: Seat = NO_SEAT
    won_with_three: int = 0
    """These four are the engine's `Marks`."""
