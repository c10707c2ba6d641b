"""Identifies a request's caller before Django runs, and limits each one's CPU time and memory."""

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

# The fraction of one core that a caller may use on average, in each pool.
ACCOUNT_SHARE = 0.15
ANONYMOUS_SHARE = 0.25
ADDRESS_SHARE = 0.5
BURST_SECONDS = 20
"""A caller may use this many seconds' worth of its share in one burst."""
CROWD_BURST_SECONDS = 240
"""For pages and passwords: fifty people on one wifi may all load the page and sign up together."""

# Limits on the total size of queued and running requests, in each pool.
CALLER_BYTES = 4 << 20
ADDRESS_BYTES = 16 << 20
PAGES_BYTES = 48 << 20
"""Per address, as a crowd on one network may all ask for the page's files at once."""

_MAX_CREDENTIALS = 50_000


class Caller(NamedTuple):
    address: str
    account: UUID | None
    """None for anonymous requests, which count as one caller per address."""


class Callers:
    """Remembers which account a token or cookie belongs to, from Django's earlier answers.

    This is used only for queueing and budgets, never for authorisation.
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
        if len(self._accounts) > _MAX_CREDENTIALS:
            self._accounts.popitem(last=False)


def _credential(scope: Scope) -> int:
    headers = dict(scope["headers"])
    return hash((headers.get(b"authorization"), headers.get(b"cookie")))


class PendingBytes:
    """The size of the queued and running requests in one pool, by caller and by address."""

    def __init__(self, of_caller: int = CALLER_BYTES, of_address: int = ADDRESS_BYTES) -> None:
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


class CpuBudget:
    """A token bucket of CPU time for each caller in one pool.

    A bucket refills at the caller's share of a core, and is stored as the time at which it will be
    full again.
    """

    def __init__(self, *, by_address: bool, burst_seconds: float = BURST_SECONDS) -> None:
        """With `by_address`, the accounts at one address also share a second bucket."""
        self._by_address, self._burst_seconds = by_address, burst_seconds
        self._lock = threading.Lock()
        self._full_at: dict[Hashable, float] = {}
        self._prune_at = 0.0

    def delay_for(self, caller: Caller) -> float:
        """The seconds until the caller is within its budget again, or 0 if it is now."""
        full_at = max((self._full_at.get(key, 0) for key in self._shares(caller)), default=0)
        return max(0, full_at - self._burst_seconds - time.monotonic()) if full_at else 0

    def charge_for(self, work: Callable[[], T], caller: Caller) -> T:
        began = time.thread_time()
        try:
            return work()
        finally:
            self._charge(caller, time.thread_time() - began)

    def _charge(self, caller: Caller, seconds: float) -> None:
        now = time.monotonic()
        with self._lock:
            for key, share in self._shares(caller).items():
                self._full_at[key] = max(now, self._full_at.get(key, now)) + seconds / share
            if now > self._prune_at:
                self._prune_at = now + BURST_SECONDS
                self._full_at = {key: at for key, at in self._full_at.items() if at > now}

    def _shares(self, caller: Caller) -> dict[Hashable, float]:
        if not settings.TIENLEN_THROTTLE:
            return {}
        if caller.account is None:
            return {caller: ANONYMOUS_SHARE}
        if self._by_address:
            return {caller.account: ACCOUNT_SHARE, caller.address: ADDRESS_SHARE}
        return {caller.account: ACCOUNT_SHARE}
