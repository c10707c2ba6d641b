"""Whether this process is behind with its players, which stops every clock."""

import time
from collections.abc import Hashable

from django.conf import settings

from tienlen_service.front.callers import Caller

LATE_PLAYERS = 12
LATE_SECONDS = 0.5
WITHIN_SECONDS = 3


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
