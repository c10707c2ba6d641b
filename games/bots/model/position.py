"""A game in progress, in a form that a playout can change in place."""

from dataclasses import dataclass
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
