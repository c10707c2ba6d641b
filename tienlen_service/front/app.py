"""The ASGI application: reads a request, has Django answer it, and keeps waiting clients open."""

import asyncio
import logging
import threading
import uuid
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.handlers.wsgi import WSGIHandler

from games.services import outages, presence
from tienlen_service.front import bridge
from tienlen_service.front.bridge import Answer, Scope
from tienlen_service.front.dispatch import Dispatcher, Request
from tienlen_service.front.pools import WorkerPool
from tienlen_service.front.sending import Receive, Send, send_answer, send_chunk, send_head
from tienlen_service.front.waiting import LongPoll, Stream, Waiter
from tienlen_service.front.watcher import Watcher
from tienlen_service.plumbing import metrics, problems
from tienlen_service.plumbing.counters import counters
from tienlen_service.plumbing.db import writes
from tienlen_service.plumbing.http import bodies

logger = logging.getLogger(__name__)

UPLOAD_SECONDS = 10
REQUEST_OVERHEAD_BYTES = 16 << 10
"""About the memory that a request takes without its body."""
THROTTLED_SECONDS = 1
"""A 429 is held back for this long, which slows even a client that ignores it."""

_ALIVE = Answer(200, [(b"Content-Type", b"application/json")], b'{"status":"ok"}')


class Front:
    def __init__(self, django: WSGIHandler) -> None:
        self._dispatcher = Dispatcher(django)
        self._waiting: set[Waiter] = set()
        self._stopping = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._lifespan(receive, send)
        request = self._dispatcher.request(scope)
        if connection := request.connection:
            connection.begin_request()
        try:
            if waiter := await self._answer(request, receive, send):
                await self._keep_waiting(waiter, receive)
        finally:
            self._dispatcher.release(request)
            if connection:
                connection.end_request()

    @property
    def unpinned_threads(self) -> list[threading.Thread]:
        """For expensive requests: work such as hashing frees the GIL, and can use any core."""
        return [*self._dispatcher.others.threads, *self._dispatcher.passwords.threads]

    def stop(self) -> None:
        """End streams and answer long polls, so that the server can stop. Clients reconnect."""
        self._stopping = True
        for waiter in self._waiting:
            waiter.stop()

    async def _answer(self, request: Request, receive: Receive, send: Send) -> Waiter | None:
        """Send the answer. For a stream or long poll, return the `Waiter` that will finish it."""
        # Answered here, so that it needs neither a free thread nor the database.
        alive = request.scope["path"] == "/healthz"
        answer, wait = _ALIVE if alive else await self._call(request, receive), request.wait
        if answer is None:
            return None
        if answer.status == 200 and wait.seen and request.scope["method"] == "GET":
            if wait.seconds:
                return LongPoll(request, send, self._dispatcher, self._watcher)
            await send_head(answer, send)
            await send_chunk(answer.body, send)
            return Stream(request, send, self._dispatcher, self._watcher)
        if answer.more:
            await send_head(answer, send)
            await self._download(request, answer.more, send)
            return None
        if answer.status == 429:
            await asyncio.sleep(THROTTLED_SECONDS)
        await send_answer(answer, send)
        return None

    async def _call(self, request: Request, receive: Receive) -> Answer | None:
        """Check the limits, read the body and call Django. None if the client has gone."""
        scope, pending, caller = request.scope, request.pool.pending, request.caller
        limit, headers = bodies.limit_for(scope["path"]), dict(scope["headers"])
        size = limit if b"transfer-encoding" in headers else int(headers.get(b"content-length", 0))
        if size > limit:
            return bridge.refuse(scope, partial(problems.too_large, limit))
        weight, alone = REQUEST_OVERHEAD_BYTES + size, not pending.of(caller)
        if refusal := self._dispatcher.refusal(request, weight):
            return refusal
        pending.add(caller, weight)
        try:
            body = await _read_body(scope, receive, limit)
            if not isinstance(body, bytes):
                return body
            return await self._dispatcher.call(request, body, alone=alone)
        finally:
            pending.add(caller, -weight)

    async def _download(self, request: Request, response: Any, send: Send) -> None:
        connection, read = request.connection, partial(next, iter(response), None)
        try:
            while (chunk := await self._dispatcher.read_chunk(request, read)) is not None:
                await send_chunk(chunk, send)
                if connection and connection.closed:
                    return
        finally:
            request.pool.submit(response.close)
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

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        moves, reads, process = self._dispatcher.moves, self._dispatcher.reads, uuid.uuid4()
        self._watcher = Watcher(lambda work: asyncio.wrap_future(moves.submit(work)))

        def pulse() -> Callable[[], object]:
            behind = self._dispatcher.overload.is_behind() or writes.lately_full()
            tell = partial(outages.pulse, process=process, behind=behind)
            return lambda: tell(held_up=self._dispatcher.delayed_moves.report())

        periodic = [
            asyncio.create_task(_every(outages.PULSE_EVERY, moves, pulse)),
            asyncio.create_task(_every(presence.WAITING_EVERY, reads, self._prepare_renewal)),
        ]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in periodic:
            task.cancel()
        # In the pool that releases slots, so that it runs after the last streams' releases.
        leaving = reads.submit(partial(outages.leave, process=process))
        await asyncio.wait([asyncio.wrap_future(leaving)], timeout=2)
        await send({"type": "lifespan.shutdown.complete"})

    def _prepare_renewal(self) -> Callable[[], None]:
        """List the waiting clients, and return a job that renews their slots and presence."""
        callers = {waiter.wait.player for waiter in self._waiting if waiter.wait.player}
        slots = [waiter.wait.slot for waiter in self._waiting if waiter.wait.slot]

        def renew() -> None:
            counters().renew(slots)
            if callers:
                presence.note_waiting(callers)

        return renew


async def _every(
    seconds: float, pool: WorkerPool, prepare: Callable[[], Callable[[], object]]
) -> None:
    """Periodically call `prepare` on the event loop, and run the job it returns in `pool`."""
    while True:
        try:
            await asyncio.wrap_future(pool.submit(prepare()))
        except Exception as error:
            writes.note_if_full(error)
            logger.warning("A periodic task failed: %s: %s", type(error).__name__, error)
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
