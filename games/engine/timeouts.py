"""Checks a record's times, and its timeouts against its clock."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import pairwise

from games.engine.flaws import Flaw, bad_field, read
from games.engine.notation import Json
from games.engine.state import Move, State
from games.engine.timekeeping import Clock, Timekeeper
from tienlen_service.plumbing.messages import Message

TIME_AS_HASHED = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
_LEAST = Clock(turn_seconds=1, reserve_seconds=0, missed_turns=1)


def read_clock(holder: Json) -> Clock:
    given = read(holder, "clock", dict)
    clock = Clock(*(read(given, field, int) for field in Clock._fields))
    if not all(least <= value < 2**32 for least, value in zip(_LEAST, clock, strict=True)):
        raise bad_field("clock")
    return clock


def read_times(record: Json) -> list[datetime]:
    """The deal's, then each move's."""
    moves = (_time(move, "at", number) for number, move in enumerate(record["moves"], 1))
    return [_time(record["header"], "started_at"), *moves]


def check_order(times: Sequence[datetime]) -> None:
    for number, (earlier, later) in enumerate(pairwise(times), 1):
        if later < earlier:
            why = Message("Its time is earlier than that of the deal or the move before it.")
            raise Flaw("clock", why, number)


def unfair(record: Json, clock: Clock, dealt: State, moves: Sequence[Move]) -> Iterator[Flaw]:
    """Each timeout that does not fit the clock. `moves` are the record's, and are legal."""
    movers = [move["by"] for move in record["moves"]]
    if "timeout" not in movers:
        return
    dealt_at, *times = read_times(record)
    keeper = Timekeeper(clock, dealt, dealt_at)
    for number, (move, by, at) in enumerate(zip(moves, movers, times, strict=True), 1):
        if by == "timeout" and (why := _objection(keeper, move, at)):
            yield Flaw("clock", why, number)
        keeper.follow(move, by, at)


def _objection(keeper: Timekeeper, move: Move, at: datetime) -> Message | None:
    if move.seat != keeper.state.turn:
        return Message("It is marked as a timeout, but it was not that seat's turn.")
    if (left := keeper.time_left(at)) > timedelta():
        seconds = f"{left.total_seconds():.3f}".rstrip("0").rstrip(".")
        return Message(
            "It is marked as a timeout, but the seat still had at least {seconds} s.",
            seconds=seconds,
        )
    if move != keeper.timeout():
        return Message(
            "It is not the move that a timeout makes: a pass, the lowest lead, or a resignation "
            "once the clock's missed_turns are reached."
        )
    return None


def _time(given: Json, field: str, move: int | None = None) -> datetime:
    if TIME_AS_HASHED.fullmatch(text := read(given, field, str, move)):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    raise bad_field(field, move)
