"""Whether this process is behind with its players or holds up a move. Either stops every clock."""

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


class Lateness:
    """A client that floods waits behind itself, with one account or many, and must win no time.

    So only a player's one request counts, and most addresses must have had to wait.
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


class HeldUpMoves:
    """The moves that were refused through no fault of their players', or are stuck in Django.

    A stuck one is reported before it is refused, so that no timeout gets in first.
    Times are when a move came, by `time.monotonic`.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[int, tuple[float, float]] = {}
        self._refused: float | None = None

    @contextmanager
    def running(self, came: float) -> Iterator[None]:
        with self._lock:
            self._running[threading.get_ident()] = came, time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                del self._running[threading.get_ident()]

    def refused(self, came: float) -> None:
        with self._lock:
            self._refused = min(came, self._refused or came)

    def report(self) -> float | None:
        """How many seconds ago the oldest came, if any. A refusal is reported once."""
        with self._lock:
            now, refused, self._refused = time.monotonic(), self._refused, None
            times = [came for came, began in self._running.values() if now - began > STUCK_SECONDS]
        times += [refused] if refused else []
        return now - min(times) if times else None
