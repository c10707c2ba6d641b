"""Detects that this process is overloaded or has delayed a move. Either pauses all game clocks."""

import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from django.conf import settings

from tienlen_service.front.callers import Caller

LATE_PLAYERS = 12
LATE_SECONDS = 0.5
WITHIN_SECONDS = 3
STUCK_SECONDS = 2


class OverloadDetector:
    """The process is behind when many players, at most of the addresses, have had slow answers.

    A player must not be able to pause the clocks by flooding, with one account or many. So a
    request counts only if it was its caller's only one, and addresses are counted as well as
    players.
    """

    def __init__(self) -> None:
        self._served: dict[str, float] = {}
        self._late: dict[tuple[str, Hashable], float] = {}

    def note(self, caller: Caller, seconds: float, *, alone: bool) -> None:
        player: Hashable = caller.account if settings.TIENLEN_THROTTLE else object()
        if player and (alone or not settings.TIENLEN_THROTTLE):
            self._served[caller.address] = now = time.monotonic()
            if seconds > LATE_SECONDS:
                self._late[caller.address, player] = now

    def is_behind(self) -> bool:
        since = time.monotonic() - WITHIN_SECONDS
        self._served = {address: at for address, at in self._served.items() if at > since}
        self._late = {player: at for player, at in self._late.items() if at > since}
        addresses = {address for address, _ in self._late}
        return len(self._late) >= LATE_PLAYERS and 2 * len(addresses) > len(self._served)


class DelayedMoves:
    """Tracks moves that the server failed to make, or that are stuck in Django.

    A stuck move is reported while it still runs, so that its player is not timed out meanwhile.
    `arrived` is the `time.monotonic` at which the move came in.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[int, tuple[float, float]] = {}
        self._refused: float | None = None

    @contextmanager
    def running(self, arrived: float) -> Iterator[None]:
        with self._lock:
            self._running[threading.get_ident()] = arrived, time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                del self._running[threading.get_ident()]

    def refused(self, arrived: float) -> None:
        with self._lock:
            self._refused = min(arrived, self._refused or arrived)

    def report(self) -> float | None:
        """The age in seconds of the oldest delayed move, if any. A refusal is reported once."""
        with self._lock:
            now, refused, self._refused = time.monotonic(), self._refused, None
            times = [
                arrived for arrived, began in self._running.values() if now - began > STUCK_SECONDS
            ]
        times += [refused] if refused else []
        return now - min(times) if times else None
