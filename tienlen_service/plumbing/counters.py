"""Rate-limit counters and connection slots: shared through Redis, or else kept in memory."""

import json
import threading
import time
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings

from tienlen_service.plumbing.breaker import TIMEOUT, Breaker

SLOT_SECONDS = 45
"""A slot expires unless renewed, so a killed process does not lock its callers out."""


class Slot(NamedTuple):
    """One of a caller's limited number of open connections."""

    key: str
    holder: str


class MemoryCounters:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._windows: dict[str, tuple[int, float]] = {}
        self._next_pruning = 0.0
        self._holders: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, key: str, amount: int, window: int) -> tuple[int, float]:
        """The count in the present window, and the seconds until that ends."""
        now = time.monotonic()
        with self._lock:
            if now > self._next_pruning:
                self._windows = {k: v for k, v in self._windows.items() if v[1] > now}
                self._next_pruning = now + 60
            count, end = self._windows.get(key, (0, now))
            if end <= now:
                count, end = 0, now + window
            self._windows[key] = (count + amount, end)
        return count + amount, end - now

    def claim(self, slot: Slot, limit: int) -> bool:
        with self._lock:
            if len(self._holders[slot.key]) >= limit:
                return False
            self._holders[slot.key].add(slot.holder)
        return True

    def renew(self, slots: Collection[Slot]) -> None:
        """Nothing to do: slots in memory end with the process, and need no expiry."""

    def release(self, slot: Slot) -> None:
        with self._lock:
            self._holders[slot.key].discard(slot.holder)
            if not self._holders[slot.key]:
                del self._holders[slot.key]


class RedisCounters:
    """Falls back on this process's own counts while Redis is unreachable."""

    _ADD = """
        local count = redis.call('INCRBY', KEYS[1], ARGV[1])
        if redis.call('TTL', KEYS[1]) < 0 then redis.call('EXPIRE', KEYS[1], ARGV[2]) end
        return {count, redis.call('TTL', KEYS[1])}"""
    _CLAIM = """
        redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, ARGV[3] - ARGV[4])
        if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
        redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
        redis.call('EXPIRE', KEYS[1], ARGV[4])
        return 1"""
    _RENEW = """
        for _, slot in ipairs(cjson.decode(ARGV[1])) do
            redis.call('ZADD', slot[1], ARGV[2], slot[2])
            redis.call('EXPIRE', slot[1], ARGV[3])
        end"""

    def __init__(self, url: str) -> None:
        # Imported here, to save 7 MB in a service that has no Redis.
        from redis import Redis
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        self._redis: Any = Redis.from_url(
            url, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT, retry=Retry(NoBackoff(), 0)
        )
        self._breaker = Breaker("Redis, for rate limits,")
        self._own = MemoryCounters()

    def answers(self) -> bool:
        return bool(self._breaker.attempt(self._redis.ping, False))

    def add(self, key: str, amount: int, window: int) -> tuple[int, float]:
        # Always counted in memory too, so that a Redis outage or restart resets no limit.
        own = self._own.add(key, amount, window)
        count, left = self._run(self._ADD, key, amount, window) or own
        return max((count, left), own)

    def claim(self, slot: Slot, limit: int) -> bool:
        if not self._own.claim(slot, limit):
            return False
        if self._run(self._CLAIM, *slot, limit, time.time(), SLOT_SECONDS) == 0:
            self._own.release(slot)
            return False
        return True

    def renew(self, slots: Collection[Slot]) -> None:
        if slots:
            self._run(self._RENEW, "", json.dumps(list(slots)), time.time(), SLOT_SECONDS)

    def release(self, slot: Slot) -> None:
        self._own.release(slot)
        self._breaker.attempt(lambda: self._redis.zrem(*slot), None)

    def _run(self, script: str, key: str, *args: object) -> Any:
        return self._breaker.attempt(lambda: self._redis.eval(script, 1, key, *args), None)


@cache
def counters() -> MemoryCounters | RedisCounters:
    return RedisCounters(settings.REDIS_URL) if settings.REDIS_URL else MemoryCounters()
