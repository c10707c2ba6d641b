"""The ASGI application."""

import asyncio
import logging
import threading
import uuid
from collections.abc import Callable
from functools import partial

from django.core.handlers.wsgi import WSGIHandler

from tienlen_service.front import bridge
from tienlen_service.front.bridge import Answer, Download, Scope
from tienlen_service.front.calls import Calls, Request
from tienlen_service.front.lanes import Lane
from tienlen_service.front.sending import Receive, Send, send_answer, send_chunk, send_head
from tienlen_service.front.waiting import LongPoll, Stream, Waiter
from tienlen_service.front.watcher import Watcher
from tienlen_service.plumbing import metrics, problems
from tienlen_service.plumbing.counters import counters
from tienlen_service.plumbing.db import writes
from tienlen_service.plumbing.http import bodies
from tienlen_service.plumbing.live import presence

logger = logging.getLogger(__name__)

UPLOAD_SECONDS = 10
REQUEST_WEIGHT = 16 << 10
"""About the memory that a request takes without its body."""
THROTTLED_SECONDS = 1
"""A 429 is held back for this long, which slows even a client that ignores it."""

_ALIVE = Answer(200, [(b"Content-Type", b"application/json")], b'{"status":"ok"}')


class Front:
    def __init__(self, django: WSGIHandler) -> None:
        self._calls = Calls(django)
        self._waiting: set[Waiter] = set()
        self._stopping = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        request = self._calls.request(scope)
        if connection := request.connection:
            connection.begin_request()
        try:
            if waiter := await self._answer(request, receive, send):
                await self._keep_waiting(waiter, receive)
        finally:
            self._calls.release(request)
            if connection:
                connection.end_request()

    @property
    def threads_for_dear_calls(self) -> list[threading.Thread]:
        """Some of their work, such as hashing a password, needs no GIL and can use another core."""
        return [*self._calls.others.threads, *self._calls.passwords.threads]

    def stop(self) -> None:
        """End streams and answer long polls, so that the server can stop. Clients reconnect."""
        self._stopping = True
        for waiter in self._waiting:
            waiter.stop()

    async def _answer(self, request: Request, receive: Receive, send: Send) -> Waiter | None:
        """Sends all of the answer, or as much as there is for a client that goes on waiting."""
        # Answered here, so that it needs neither a free thread nor the database.
        alive = request.scope["path"] == "/healthz"
        answer, wait = _ALIVE if alive else await self._call(request, receive), request.wait
        if answer is None:
            return None
        if answer.status == 200 and wait.seen and request.scope["method"] == "GET":
            if wait.seconds:
                return LongPoll(request, send, self._calls, self._watcher)
            await send_head(answer, send)
            await send_chunk(answer.body, send)
            return Stream(request, send, self._calls, self._watcher)
        if answer.more:
            await send_head(answer, send)
            await self._download(request, answer.more, send)
            return None
        if answer.status == 429:
            await asyncio.sleep(THROTTLED_SECONDS)
        await send_answer(answer, send)
        return None

    async def _call(self, request: Request, receive: Receive) -> Answer | None:
        """None if the client has gone."""
        scope, load, caller = request.scope, request.lane.load, request.caller
        limit, headers = bodies.limit_for(scope["path"]), dict(scope["headers"])
        size = limit if b"transfer-encoding" in headers else int(headers.get(b"content-length", 0))
        if size > limit:
            return bridge.refuse(scope, partial(problems.too_large, limit))
        weight, alone = REQUEST_WEIGHT + size, not load.of(caller)
        if refusal := self._calls.refusal(request, weight):
            return refusal
        load.add(caller, weight)
        try:
            body = await _read_body(scope, receive, limit)
            if not isinstance(body, bytes):
                return body
            return await self._calls.first(request, body, alone=alone)
        finally:
            load.add(caller, -weight)

    async def _download(self, request: Request, rest: Download, send: Send) -> None:
        connection = request.connection
        try:
            while (chunk := await self._calls.more(request, rest.read)) is not None:
                await send_chunk(chunk, send)
                if connection and connection.closed:
                    return
        finally:
            request.lane.submit(rest.close)
        await send({"type": "http.response.body"})

    async def _keep_waiting(self, waiter: Waiter, receive: Receive) -> None:
        self._waiting.add(waiter)
        metrics.OPEN_STREAMS.inc()
        try:
            if self._stopping:
                waiter.stop()
            await waiter.serve(receive)
        finally:
            self._waiting.remove(waiter)
            metrics.OPEN_STREAMS.dec()

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        moves, looks, process = self._calls.moves, self._calls.looks, uuid.uuid4()
        self._watcher = Watcher(lambda work: asyncio.wrap_future(moves.submit(work)))

        def pulse() -> Callable[[], object]:
            behind = self._calls.lateness.is_behind() or writes.lately_full()
            tell = partial(presence.serving.send, None, process=process, behind=behind)
            return lambda: tell(held_up=self._calls.held_up.report())

        chores = [
            asyncio.create_task(_every(presence.PULSE_EVERY, moves, pulse)),
            asyncio.create_task(_every(presence.WAITING_EVERY, looks, self._vouch)),
        ]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for chore in chores:
            chore.cancel()
        # This follows the release of the last streams' slots.
        leaving = looks.submit(partial(presence.leaving.send_robust, None, process=process))
        await asyncio.wait([asyncio.wrap_future(leaving)], timeout=2)
        await send({"type": "lifespan.shutdown.complete"})

    def _vouch(self) -> Callable[[], None]:
        """The work of saying that the waiting clients are still there."""
        callers = {waiter.wait.player for waiter in self._waiting} - {None}
        slots = [waiter.wait.slot for waiter in self._waiting if waiter.wait.slot]

        def vouch() -> None:
            counters().renew(slots)
            if callers:
                presence.waiting.send_robust(None, callers=callers)

        return vouch


async def _every(seconds: float, lane: Lane, prepare: Callable[[], Callable[[], object]]) -> None:
    while True:
        try:
            await asyncio.wrap_future(lane.submit(prepare()))
        except Exception as error:
            writes.note_if_full(error)
            logger.warning("A regular chore failed: %s: %s", type(error).__name__, error)
        await asyncio.sleep(seconds)


async def _read_body(scope: Scope, receive: Receive, limit: int) -> bytes | Answer | None:
    """The whole body, or a refusal, or None if the client has gone."""
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while len(body) <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                if not message.get("more_body") and len(body) <= limit:
                    return bytes(body)
    except TimeoutError:
        refusal = bridge.refuse(scope, problems.too_slow)
        return refusal._replace(headers=[*refusal.headers, (b"Connection", b"close")])
    return bridge.refuse(scope, partial(problems.too_large, limit))
