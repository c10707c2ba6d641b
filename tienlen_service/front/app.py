"""The ASGI application."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

from django.core.handlers.wsgi import WSGIHandler

from tienlen_service.front import bridge
from tienlen_service.front.bridge import Answer, Scope
from tienlen_service.plumbing import metrics, problems
from tienlen_service.plumbing.counters import counters
from tienlen_service.plumbing.http import bodies
from tienlen_service.plumbing.live import presence
from tienlen_service.plumbing.live.changes import Wait
from tienlen_service.plumbing.live.watcher import Watch, Watcher

Receive: TypeAlias = Callable[[], Awaitable[Any]]
Send: TypeAlias = Callable[[Any], Awaitable[None]]

REQUEST_THREADS = 4
# Apart from the others, so that a crowd of spectators never queues ahead of a move.
STREAM_THREADS = 2
UPLOAD_SECONDS = 10
DJANGO_SECONDS = 10
COMMENT_SECONDS = 15

_ALIVE = Answer(200, [(b"Content-Type", b"application/json")], b'{"status":"ok"}')


class Front:
    def __init__(self, django: WSGIHandler) -> None:
        self._django = django
        self._requests = bridge.thread_pool(REQUEST_THREADS, "request")
        self._streams = bridge.thread_pool(STREAM_THREADS, "stream")
        self._waiting: dict[Watch, Wait] = {}
        self._shared: dict[object, asyncio.Task[tuple[Answer, Wait]]] = {}
        self._stopping = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        # Answered here, so that it needs neither a free thread nor the database.
        if scope["path"] == "/healthz":
            return await self._send(_ALIVE, send)
        body = await _read_body(scope, receive)
        if isinstance(body, Answer):
            return await self._send(body, send)
        if body is None:
            return None
        wait = Wait()
        try:
            answer = await self._call(scope, body, wait)
            if answer.status != 200 or not wait.seen or scope["method"] != "GET":
                return await self._send(answer, send)
            if wait.seconds is None:
                await send(
                    {"type": "http.response.start", "status": 200, "headers": answer.headers}
                )
                await _send_chunk(answer.body, send)
            # Thousands of waiting clients must not each keep their first answer.
            del answer
            with self._watching(wait, receive) as watch:
                serve = self._stream if wait.seconds is None else self._long_poll
                await serve(scope, wait, watch, send)
        finally:
            self._release(wait)

    def stop(self) -> None:
        """End streams and answer long polls, so that the server can stop. Clients reconnect."""
        self._stopping = True
        for watch in self._waiting:
            watch.wake.set()

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self._watcher = Watcher()
        await send({"type": "lifespan.startup.complete"})
        stop = asyncio.ensure_future(receive())
        while not (await asyncio.wait([stop], timeout=presence.WAITING_EVERY))[0]:
            if callers := {wait.caller for wait in self._waiting.values() if wait.caller}:
                self._streams.submit(presence.waiting.send_robust, None, callers=callers)
            if slots := [wait.slot for wait in self._waiting.values() if wait.slot]:
                self._streams.submit(counters().renew, slots)
        await send({"type": "lifespan.shutdown.complete"})

    async def _call(self, scope: Scope, body: bytes, wait: Wait) -> Answer:
        pool = self._streams if wait.resumed else self._requests
        wait.seen = {}
        work: Future[Answer] = pool.submit(bridge.call, self._django, scope, body, wait)
        try:
            async with asyncio.timeout(DJANGO_SECONDS):
                return await asyncio.wrap_future(work)
        except TimeoutError:
            # The view may yet claim a slot, after this request has been answered.
            work.add_done_callback(lambda _: self._release(wait))
            return bridge.refuse(scope, problems.unavailable)

    @contextmanager
    def _watching(self, wait: Wait, receive: Receive) -> Iterator[Watch]:
        """The block is cut short if the client goes away."""
        watch, serving = Watch(), asyncio.current_task()
        assert serving is not None

        def hang_up(gone: asyncio.Future[Any]) -> None:
            serving.cancel()

        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(hang_up)
        self._waiting[watch], wait.resumed = wait, True
        metrics.OPEN_STREAMS.inc()
        try:
            yield watch
        except asyncio.CancelledError:
            if not gone.done():
                raise
        finally:
            gone.remove_done_callback(hang_up)
            gone.cancel()
            self._watcher.follow(watch, {})
            del self._waiting[watch]
            metrics.OPEN_STREAMS.dec()

    async def _long_poll(self, scope: Scope, wait: Wait, watch: Watch, send: Send) -> None:
        until = asyncio.get_running_loop().time() + (wait.seconds or 0)
        while wait.seen:
            self._watcher.follow(watch, wait.seen)
            wait.time_is_up = not await self._woken(watch, until) or self._stopping
            answer = await self._call(scope, b"", wait)
            if answer.status != 200:
                break
        await self._send(answer, send)

    async def _stream(self, scope: Scope, wait: Wait, watch: Watch, send: Send) -> None:
        clock = asyncio.get_running_loop().time
        comment_at = clock() + COMMENT_SECONDS
        while wait.seen:
            self._watcher.follow(watch, wait.seen)
            while clock() >= comment_at or not await self._woken(watch, comment_at):
                comment_at = clock() + COMMENT_SECONDS
                await _send_chunk(b": still here\n\n", send)
            if self._stopping or not await self._send_events(scope, wait, send):
                break
        await send({"type": "http.response.body"})

    async def _send_events(self, scope: Scope, wait: Wait, send: Send) -> bool:
        """False if the view now refuses, as when the token has been revoked."""
        answer = await (
            self._call_for_all(scope, wait) if wait.public else self._call(scope, b"", wait)
        )
        if answer.status == 200:
            # This waits while the client's buffer is full, and nothing piles up meanwhile.
            await _send_chunk(answer.body, send)
        return answer.status == 200

    async def _call_for_all(self, scope: Scope, wait: Wait) -> Answer:
        async def call_once() -> tuple[Answer, Wait]:
            common = Wait(cursor=wait.cursor, resumed=True)
            # Many get this answer, so it must not depend on the cookies of whoever woke first.
            headers = [header for header in scope["headers"] if header[0] == b"host"]
            try:
                return await self._call({**scope, "headers": headers}, b"", common), common
            finally:
                del self._shared[key]

        key = (scope["path"], scope["query_string"], wait.cursor)
        if key not in self._shared:
            self._shared[key] = asyncio.create_task(call_once())
        answer, common = await asyncio.shield(self._shared[key])
        wait.seen, wait.cursor = common.seen, common.cursor
        return answer

    async def _woken(self, watch: Watch, until: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(until):
                return self._stopping or await watch.wake.wait()
        return False

    async def _send(self, answer: Answer, send: Send) -> None:
        status, headers, body, more = answer
        if not more and status not in (204, 304):
            headers = [header for header in headers if header[0].lower() != b"content-length"]
            headers.append((b"Content-Length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        if more:
            try:
                while (
                    chunk := await asyncio.wrap_future(self._requests.submit(more.read))
                ) is not None:
                    await _send_chunk(chunk, send)
            finally:
                self._requests.submit(more.close)
        await send({"type": "http.response.body", "body": body})

    def _release(self, wait: Wait) -> None:
        if wait.slot:
            self._streams.submit(counters().release, wait.slot)


async def _read_body(scope: Scope, receive: Receive) -> bytes | Answer | None:
    """The whole body, or a refusal, or None if the client has gone."""
    limit, body = bodies.limit_for(scope["path"]), bytearray()
    declared = next(
        (int(value) for name, value in scope["headers"] if name == b"content-length"), 0
    )
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            while max(declared, len(body)) <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                if not message.get("more_body") and len(body) <= limit:
                    return bytes(body)
    except TimeoutError:
        refusal = bridge.refuse(scope, problems.too_slow)
        return refusal._replace(headers=[*refusal.headers, (b"Connection", b"close")])
    return bridge.refuse(scope, lambda: problems.too_large(limit))


async def _send_chunk(chunk: bytes, send: Send) -> None:
    await send({"type": "http.response.body", "body": chunk, "more_body": True})
