"""The clock, as far as a game's history shows it.

A history has no outages or holidays. They only give a seat more time, and spare its reserve, so
counting without them gives the earliest moment at which a timeout can be fair.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.engine.play import apply, timeout_move
from games.engine.state import Move, State


class Clock(NamedTuple):
    turn_seconds: int
    reserve_seconds: int
    missed_turns: int


def ends_turn(before: State, move: Move, after: State) -> bool:
    """A jump-in does. A peek or a bystander's resignation does not."""
    return move.action in ("play", "pass") or after.turn != before.turn


class Timekeeper:
    """Follows a game from its deal, one move at a time."""

    def __init__(self, clock: Clock, state: State, dealt_at: datetime) -> None:
        self.state = state
        self._missed_turns = clock.missed_turns
        self._turn = timedelta(seconds=clock.turn_seconds)
        self.turn_started_at = dealt_at
        self._reserves = [timedelta(seconds=clock.reserve_seconds) for _ in state.hands]
        self._timeouts_in_a_row = [0 for _ in state.hands]

    def follow(self, move: Move, by: str, at: datetime) -> None:
        after = apply(self.state, move)
        if ends_turn(self.state, move, after):
            left = max(self.time_left(at), timedelta())
            self._reserves[self._seat] = min(self._reserves[self._seat], left)
            self.turn_started_at = at
        if by == "timeout":
            self._timeouts_in_a_row[move.seat] += 1
        elif move.action in ("play", "pass"):
            self._timeouts_in_a_row[move.seat] = 0
        self.state = after

    def time_left(self, at: datetime) -> timedelta:
        """The least that the seat on turn can have, with its reserve. Negative once it is late."""
        return self._turn + self._reserves[self._seat] - (at - self.turn_started_at)

    def timeout(self) -> Move:
        """The move that the clock makes for the seat on turn."""
        if self._timeouts_in_a_row[self._seat] + 1 >= self._missed_turns:
            return Move(self._seat, "resign")
        return timeout_move(self.state, self._seat)

    @property
    def _seat(self) -> int:
        assert self.state.turn is not None
        return self.state.turn
