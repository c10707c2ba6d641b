"""Rate limits. They are set well above what play needs."""

import hashlib
import ipaddress
import math
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

from tienlen_service.plumbing.counters import counters
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem


class Rate(NamedTuple):
    name: str
    """What is counted. A `Message` if the rate is spent, as its refusal names it."""
    limit: int
    seconds: int

    def spend(self, who: object) -> None:
        """Count one use, or raise `throttled`."""
        count, left = self._add(who, 1)
        if count > self.limit:
            wait = max(1, math.ceil(left))
            raise Problem(
                "throttled",
                say("Too many {name}. Try again in {wait} seconds.", name=self.name, wait=wait),
                retry_after=wait,
                cause="rate",
                counted=say(self.name),
            )

    def allows(self, who: object) -> bool:
        """Count one use, for callers who must not be told of the limit."""
        return self._add(who, 1)[0] <= self.limit

    def refund(self, who: object) -> None:
        self._add(who, -1)

    def _add(self, who: object, amount: int) -> tuple[int, float]:
        if not settings.TIENLEN_THROTTLE:
            return 0, 0
        digest = hashlib.sha256(f"{self.name}:{who}".encode()).hexdigest()[:32]
        return counters().add(f"rate:{digest}", amount, self.seconds)


ACCOUNT_CALLS = Rate(Message("calls from this account"), 1200, 60)
ANONYMOUS_CALLS = Rate(Message("calls without signing in"), 2400, 60)


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


@lru_cache(maxsize=4096)
def network_of(peer: str) -> str:
    """The address to limit by. For IPv6 that is its /64, as one client usually has all of it."""
    try:
        address = ipaddress.ip_address(peer)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
