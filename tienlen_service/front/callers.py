"""Whose a request is, before Django has seen it, and how much of a lane each caller may use."""

import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.conf import settings

from tienlen_service.front.bridge import Scope
from tienlen_service.plumbing.http.throttles import network_of

T = TypeVar("T")

# Shares of one core.
ACCOUNT_SHARE = 0.15
STRANGERS_SHARE = 0.25
ADDRESS_SHARE = 0.5
BURST_SECONDS = 20
"""A caller may use this many seconds' share at once."""
PARTY_BURST_SECONDS = 240
"""For pages and passwords: fifty people on one wifi may all load the page and sign up together."""

# Bytes of requests that wait or run.
CALLER_LOAD = 4 << 20
ADDRESS_LOAD = 16 << 20
PAGES_LOAD = 48 << 20
"""Of one address. Over HTTP/2, each browser asks for dozens of the page's files at once."""

_MOST_KNOWN = 50_000


class Caller(NamedTuple):
    address: str
    account: UUID | None
    """None for all the strangers at an address."""


class Callers:
    """Learns from Django's answers which account a token or cookie stands for.

    This decides only whose turn and share a request takes, and never what it may do.
    """

    def __init__(self) -> None:
        self._accounts: OrderedDict[int, UUID] = OrderedDict()

    def of(self, scope: Scope) -> Caller:
        address = network_of((scope.get("client") or [""])[0])
        return Caller(address, self._accounts.get(_credential(scope)))

    def learn(self, scope: Scope, account: UUID | None) -> None:
        credential = _credential(scope)
        self._accounts.pop(credential, None)
        if account:
            self._accounts[credential] = account
        if len(self._accounts) > _MOST_KNOWN:
            self._accounts.popitem(last=False)


def _credential(scope: Scope) -> int:
    headers = dict(scope["headers"])
    return hash((headers.get(b"authorization"), headers.get(b"cookie")))


class Load:
    """What each caller has under way in one lane."""

    def __init__(self, of_caller: int = CALLER_LOAD, of_address: int = ADDRESS_LOAD) -> None:
        self._of_caller, self._of_address = of_caller, of_address
        self._bytes: Counter[Hashable] = Counter()
        self.total = 0

    def of(self, caller: Caller) -> int:
        return self._bytes[caller]

    def allows(self, caller: Caller, weight: int) -> bool:
        return not settings.TIENLEN_THROTTLE or (
            self._bytes[caller] + weight <= self._of_caller
            and self._bytes[caller.address] + weight <= self._of_address
        )

    def add(self, caller: Caller, weight: int) -> None:
        self.total += weight
        for key in (caller, caller.address):
            self._bytes[key] += weight
            if not self._bytes[key]:
                del self._bytes[key]


class Tabs:
    """The CPU time that each caller has used in one lane, which time pays off at its share."""

    def __init__(self, *, by_address: bool, burst_seconds: float = BURST_SECONDS) -> None:
        """With `by_address`, the accounts at an address also have one tab together."""
        self._by_address, self._burst_seconds = by_address, burst_seconds
        self._lock = threading.Lock()
        self._paid_at: dict[Hashable, float] = {}
        self._prune_at = 0.0

    def owed(self, caller: Caller) -> float:
        """The seconds until the caller may go on."""
        paid_at = max((self._paid_at.get(tab, 0) for tab in self._shares(caller)), default=0)
        return max(0, paid_at - self._burst_seconds - time.monotonic()) if paid_at else 0

    def charge_for(self, work: Callable[[], T], caller: Caller) -> T:
        began = time.thread_time()
        try:
            return work()
        finally:
            self._charge(caller, time.thread_time() - began)

    def _charge(self, caller: Caller, seconds: float) -> None:
        now = time.monotonic()
        with self._lock:
            for tab, share in self._shares(caller).items():
                self._paid_at[tab] = max(now, self._paid_at.get(tab, now)) + seconds / share
            if now > self._prune_at:
                self._prune_at = now + BURST_SECONDS
                self._paid_at = {tab: at for tab, at in self._paid_at.items() if at > now}

    def _shares(self, caller: Caller) -> dict[Hashable, float]:
        if not settings.TIENLEN_THROTTLE:
            return {}
        if caller.account is None:
            return {caller: STRANGERS_SHARE}
        if self._by_address:
            return {caller.account: ACCOUNT_SHARE, caller.address: ADDRESS_SHARE}
        return {caller.account: ACCOUNT_SHARE}
