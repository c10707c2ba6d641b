"""Runs each request in the thread pool for its route, or refuses it before it has any effect.

Moves have a pool to themselves, so that no other kind of request can delay them.
"""

import asyncio
import json
import math
import re
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from django.core.handlers.wsgi import WSGIHandler

from tienlen_service.front import bridge
from tienlen_service.front.bridge import Answer, Scope
from tienlen_service.front.callers import (
    CROWD_BURST_SECONDS,
    PAGES_BYTES,
    Caller,
    Callers,
    PendingBytes,
)
from tienlen_service.front.connections import STATE_KEY, Connection
from tienlen_service.front.overload import DelayedMoves, OverloadDetector
from tienlen_service.front.pools import WorkerPool
from tienlen_service.plumbing import problems
from tienlen_service.plumbing.counters import counters
from tienlen_service.plumbing.live.changes import Wait

T = TypeVar("T")

QUEUE_SECONDS = 10
CROWD_QUEUE_SECONDS = 45
DJANGO_SECONDS = 10
POOL_BYTES = 64 << 20

_SERVER_FAULTS = (503, 504)
_GAME = "/api/v1/games/[0-9a-fA-F-]{32,36}"
_MOVE = re.compile(rf"(POST {_GAME}/moves|PUT {_GAME}/orders)/?")
_READ = re.compile(rf"GET ({_GAME}(/stream)?|/api/v1/me/(turns|stream)|/readyz)/?")
_PASSWORD = re.compile(
    "POST /api/v1/(accounts|session|tokens|me/password|password-resets/confirm)/?"
)
_PAGE = re.compile("(GET|HEAD) /(?!api/|admin|log/|metrics|readyz|unsubscribe).*")


@dataclass(slots=True)
class Request:
    scope: Scope
    caller: Caller
    pool: WorkerPool
    wait: Wait = field(default_factory=Wait)
    arrived: float = field(default_factory=time.monotonic)

    @property
    def connection(self) -> Connection | None:
        """None under another ASGI server."""
        return self.scope.get("state", {}).get(STATE_KEY)  # type: ignore[no-any-return]


class Dispatcher:
    def __init__(self, django: WSGIHandler) -> None:
        self._django, self._callers = django, Callers()
        self.moves = WorkerPool("move", 2)
        self.reads = WorkerPool("read", 2)
        self.others = WorkerPool("other", 2, by_address=True)
        # Separate pools, so that slow password hashes and the page's files delay no API call.
        self.passwords = WorkerPool(
            "password", 2, by_address=True, burst_seconds=CROWD_BURST_SECONDS
        )
        self.pages = WorkerPool(
            "page",
            1,
            burst_seconds=CROWD_BURST_SECONDS,
            pending=PendingBytes(PAGES_BYTES, PAGES_BYTES),
        )
        self._routes = {
            _MOVE: self.moves,
            _READ: self.reads,
            _PASSWORD: self.passwords,
            _PAGE: self.pages,
        }
        self.overload = OverloadDetector()
        self.delayed_moves = DelayedMoves()

    def request(self, scope: Scope) -> Request:
        route = f"{scope['method']} {scope['path']}"
        pools = (pool for routes, pool in self._routes.items() if routes.fullmatch(route))
        return Request(scope, self._callers.of(scope), next(pools, self.others))

    def refusal(self, request: Request, weight: int) -> Answer | None:
        pool, caller = request.pool, request.caller
        if self._over_budget(request) or not pool.pending.allows(caller, weight):
            refusal = _throttled(request)
        elif pool.pending.total + weight > POOL_BYTES:
            if pool is self.moves and not pool.pending.of(caller):
                self.delayed_moves.refused(request.arrived)
            refusal = bridge.refuse(request.scope, problems.busy)
        else:
            return None
        return _as_plain_text(refusal) if pool is self.pages else refusal

    async def call(self, request: Request, body: bytes, *, alone: bool) -> Answer:
        """A request's first call of Django. `alone`: its caller has no other in this pool."""
        if request.pool is self.pages:
            await asyncio.sleep(self.pages.cpu.delay_for(request.caller))
        # Upload time is the client's doing, so it does not count as our delay.
        request.arrived = time.monotonic()
        answer = await self._run(request, request.pool, partial(self._call_django, request, body))
        account = request.wait.throttle_key
        if account or answer.status == 401:
            self._callers.learn(request.scope, account)
            request.caller = request.caller._replace(account=account)
        if request.pool in (self.moves, self.reads):
            self.overload.note(request.caller, time.monotonic() - request.arrived, alone=alone)
        # A move that timed out in the queue pauses the clocks. Only a caller's sole request counts,
        # or a player could gain time by flooding the queue.
        if request.pool is self.moves and alone and answer.status in _SERVER_FAULTS:
            self.delayed_moves.refused(request.arrived)
        return answer

    async def call_again(self, request: Request) -> Answer:
        """Rerun a waiting client's view. A caller over its budget is delayed, not refused."""
        await asyncio.sleep(self.reads.cpu.delay_for(request.caller))
        request.wait.seen = {}
        work = partial(bridge.call, self._django, request.scope, b"", request.wait)
        return await self._run(request, self.reads, work)

    async def read_chunk(self, request: Request, read: Callable[[], T]) -> T:
        """The next chunk of a download. A caller over its budget is delayed, not refused."""
        await asyncio.sleep(request.pool.cpu.delay_for(request.caller))
        return await asyncio.wrap_future(_submit(request.pool, request.caller, read))

    def release(self, request: Request) -> None:
        if slot := request.wait.slot:
            self.reads.submit(partial(counters().release, slot))

    def _over_budget(self, request: Request) -> bool:
        """Always false for the page's files, which `call` delays instead of refusing."""
        return request.pool is not self.pages and request.pool.cpu.delay_for(request.caller) > 0

    def _call_django(self, request: Request, body: bytes) -> Answer:
        # Drop a request whose client has disconnected, unless it is a move.
        if request.pool is not self.moves and request.connection and request.connection.closed:
            return bridge.refuse(request.scope, problems.busy)
        if self._over_budget(request):
            return _throttled(request)
        if request.pool is not self.moves:
            return bridge.call(self._django, request.scope, body, request.wait)
        with self.delayed_moves.running(request.arrived):
            answer = bridge.call(self._django, request.scope, body, request.wait)
            if answer.status in _SERVER_FAULTS:
                self.delayed_moves.refused(request.arrived)
        return answer

    async def _run(self, request: Request, pool: WorkerPool, work: Callable[[], Answer]) -> Answer:
        """Run `work` with two time limits: one for the queue, then one for Django."""
        running = _submit(pool, request.caller, work)
        queue = CROWD_QUEUE_SECONDS if pool in (self.passwords, self.pages) else QUEUE_SECONDS
        for seconds in (queue, DJANGO_SECONDS):
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    return await asyncio.wrap_future(running)
            if running.cancel():
                return bridge.refuse(request.scope, problems.busy)
        # The view is still running, and may claim a slot after this request has been answered.
        running.add_done_callback(lambda _: self.release(request))
        safe = request.scope["method"] in ("GET", "HEAD", "OPTIONS")
        return bridge.refuse(
            request.scope, problems.unavailable if safe else problems.outcome_unknown
        )


def _submit(pool: WorkerPool, caller: Caller, work: Callable[[], T]) -> Future[T]:
    return pool.submit(partial(pool.cpu.charge_for, work, caller), caller)


def _as_plain_text(refusal: Answer) -> Answer:
    """A refusal for a browser's window: readable text, and a header that makes it retry."""
    headers = [header for header in refusal.headers if not header[0].startswith(b"Content-")]
    headers += [(b"Content-Type", b"text/plain; charset=utf-8"), (b"Refresh", b"5")]
    return Answer(refusal.status, headers, json.loads(refusal.body)["detail"].encode())


def _throttled(request: Request) -> Answer:
    seconds = max(1, math.ceil(request.pool.cpu.delay_for(request.caller)))
    return bridge.refuse(request.scope, partial(problems.over_share, seconds))
