"""Gets a request to Django by its lane, or refuses it without doing anything."""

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
from tienlen_service.front.callers import PAGES_LOAD, PARTY_BURST_SECONDS, Caller, Callers, Load
from tienlen_service.front.connections import STATE_KEY, Connection
from tienlen_service.front.lanes import Lane
from tienlen_service.front.lateness import HeldUpMoves, Lateness
from tienlen_service.plumbing import problems
from tienlen_service.plumbing.counters import counters
from tienlen_service.plumbing.live.changes import Wait

T = TypeVar("T")

QUEUE_SECONDS = 10
PARTY_QUEUE_SECONDS = 45
DJANGO_SECONDS = 10
LANE_LOAD = 64 << 20

_OUR_FAULT = (503, 504)
_GAME = "/api/v1/games/[0-9a-fA-F-]{32,36}"
_MOVE = re.compile(rf"(POST {_GAME}/moves|PUT {_GAME}/orders)/?")
_LOOK = re.compile(rf"GET ({_GAME}(/stream)?|/api/v1/me/(turns|stream)|/readyz)/?")
_PASSWORD = re.compile(
    "POST /api/v1/(accounts|session|tokens|me/password|password-resets/confirm)/?"
)
_PAGE = re.compile("(GET|HEAD) /(?!api/|admin|log/|metrics|readyz|unsubscribe).*")


@dataclass(slots=True)
class Request:
    scope: Scope
    caller: Caller
    lane: Lane
    wait: Wait = field(default_factory=Wait)
    came: float = field(default_factory=time.monotonic)

    @property
    def connection(self) -> Connection | None:
        """None under another ASGI server."""
        return self.scope.get("state", {}).get(STATE_KEY)  # type: ignore[no-any-return]


class Calls:
    def __init__(self, django: WSGIHandler) -> None:
        self._django, self._callers = django, Callers()
        self.moves = Lane("move", 2)
        self.looks = Lane("look", 2)
        self.others = Lane("other", 2, by_address=True)
        # A hash takes a third of a second, and a page is a hundred files: nothing waits for them.
        self.passwords = Lane("password", 2, by_address=True, burst_seconds=PARTY_BURST_SECONDS)
        self.pages = Lane(
            "page", 1, burst_seconds=PARTY_BURST_SECONDS, load=Load(PAGES_LOAD, PAGES_LOAD)
        )
        self._routes = {
            _MOVE: self.moves,
            _LOOK: self.looks,
            _PASSWORD: self.passwords,
            _PAGE: self.pages,
        }
        self.lateness = Lateness()
        self.held_up = HeldUpMoves()

    def request(self, scope: Scope) -> Request:
        route = f"{scope['method']} {scope['path']}"
        lanes = (lane for routes, lane in self._routes.items() if routes.fullmatch(route))
        return Request(scope, self._callers.of(scope), next(lanes, self.others))

    def refusal(self, request: Request, weight: int) -> Answer | None:
        lane, caller = request.lane, request.caller
        if self._in_debt(request) or not lane.load.allows(caller, weight):
            refusal = _over_share(request)
        elif lane.load.total + weight > LANE_LOAD:
            if lane is self.moves and not lane.load.of(caller):
                self.held_up.refused(request.came)
            refusal = bridge.refuse(request.scope, problems.busy)
        else:
            return None
        return _for_a_browser(refusal) if lane is self.pages else refusal

    async def first(self, request: Request, body: bytes, *, alone: bool) -> Answer:
        """`alone` says that the caller has no other request under way in this lane."""
        if request.lane is self.pages:
            await asyncio.sleep(self.pages.tabs.owed(request.caller))
        # The time that the body took to arrive is the caller's own.
        request.came = time.monotonic()
        answer = await self._call(request, request.lane, partial(self._first, request, body))
        account = request.wait.allowance
        if account or answer.status == 401:
            self._callers.learn(request.scope, account)
            request.caller = request.caller._replace(account=account)
        if request.lane in (self.moves, self.looks):
            self.lateness.note(request.caller, time.monotonic() - request.came, alone=alone)
        # It may have found no thread. A client that floods waits behind itself, and wins no time.
        if request.lane is self.moves and alone and answer.status in _OUR_FAULT:
            self.held_up.refused(request.came)
        return answer

    async def again(self, request: Request) -> Answer:
        """For a client that waits. If it is over its share, it is slowed and not refused."""
        await asyncio.sleep(self.looks.tabs.owed(request.caller))
        request.wait.seen = {}
        work = partial(bridge.call, self._django, request.scope, b"", request.wait)
        return await self._call(request, self.looks, work)

    async def more(self, request: Request, read: Callable[[], T]) -> T:
        """The next chunk of a download, which is slowed in the same way."""
        await asyncio.sleep(request.lane.tabs.owed(request.caller))
        return await asyncio.wrap_future(_submit(request.lane, request.caller, read))

    def release(self, request: Request) -> None:
        if slot := request.wait.slot:
            self.looks.submit(partial(counters().release, slot))

    def _in_debt(self, request: Request) -> bool:
        """Past a caller's share, the page and its files are slowed instead of refused."""
        return request.lane is not self.pages and request.lane.tabs.owed(request.caller) > 0

    def _first(self, request: Request, body: bytes) -> Answer:
        # A move is still made for a player who sent it and then lost the line.
        if request.lane is not self.moves and request.connection and request.connection.closed:
            return bridge.refuse(request.scope, problems.busy)
        if self._in_debt(request):
            return _over_share(request)
        if request.lane is not self.moves:
            return bridge.call(self._django, request.scope, body, request.wait)
        with self.held_up.running(request.came):
            answer = bridge.call(self._django, request.scope, body, request.wait)
            if answer.status in _OUR_FAULT:
                self.held_up.refused(request.came)
        return answer

    async def _call(self, request: Request, lane: Lane, work: Callable[[], Answer]) -> Answer:
        running = _submit(lane, request.caller, work)
        queue = PARTY_QUEUE_SECONDS if lane in (self.passwords, self.pages) else QUEUE_SECONDS
        for seconds in (queue, DJANGO_SECONDS):
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    return await asyncio.wrap_future(running)
            if running.cancel():
                return bridge.refuse(request.scope, problems.busy)
        # The view may yet claim a slot, after this request has been answered.
        running.add_done_callback(lambda _: self.release(request))
        reads = request.scope["method"] in ("GET", "HEAD", "OPTIONS")
        return bridge.refuse(
            request.scope, problems.unavailable if reads else problems.outcome_unknown
        )


def _submit(lane: Lane, caller: Caller, work: Callable[[], T]) -> Future[T]:
    return lane.submit(partial(lane.tabs.charge_for, work, caller), caller)


def _for_a_browser(refusal: Answer) -> Answer:
    """In plain words, and the browser tries again by itself."""
    headers = [header for header in refusal.headers if not header[0].startswith(b"Content-")]
    headers += [(b"Content-Type", b"text/plain; charset=utf-8"), (b"Refresh", b"5")]
    return Answer(refusal.status, headers, json.loads(refusal.body)["detail"].encode())


def _over_share(request: Request) -> Answer:
    seconds = max(1, math.ceil(request.lane.tabs.owed(request.caller)))
    return bridge.refuse(request.scope, partial(problems.over_share, seconds))
