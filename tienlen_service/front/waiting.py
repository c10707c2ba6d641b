"""A client that waits: for the events of a stream, or for the one answer of a long poll.

Between changes it has no task but the one that listens for it to hang up, so that it takes little
memory.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import Any

from tienlen_service.front.calls import Calls, Request
from tienlen_service.front.sending import Receive, Send, send_answer, send_chunk
from tienlen_service.front.watcher import Watcher
from tienlen_service.plumbing.live.changes import Topic

COMMENT_SECONDS = 15
_COMMENT_TICK = 0.1
# Past this a slow reader is told nothing. It catches up from the database once it has read.
LARGEST_OUTBOX = 32 << 10


class Waiter(ABC):
    def __init__(self, request: Request, send: Send, calls: Calls, watcher: Watcher) -> None:
        self.wait, self._request, self._send = request.wait, request, send
        self._calls, self._watcher = calls, watcher
        self.followed: tuple[Topic, ...] = ()
        self.must_look = self._stopping = False
        self._task: asyncio.Task[None] | None = None

    async def serve(self, receive: Receive) -> None:
        """Until the answer is complete or the client has gone, as both end `receive`."""
        self.wait.resumed = True
        self._set_timer(self.wait.seconds or COMMENT_SECONDS)
        self._watcher.follow(self, self.wait.seen)
        try:
            await receive()
        finally:
            self._timer.cancel()
            self._watcher.follow(self, {})
            if self._task:
                self._task.cancel()

    def look(self) -> None:
        self.must_look = True
        self._wake()

    def hear(self, topic: Topic, public: Any, own: Any) -> None:
        self.look()

    def stop(self) -> None:
        self._stopping = True
        self.look()

    def _wake(self) -> None:
        self._task = self._task or asyncio.create_task(self._catch_up())

    def _follow_again(self) -> None:
        self.must_look = self._stopping
        self._watcher.follow(self, self.wait.seen)

    def _set_timer(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._on_timer)

    @abstractmethod
    def _on_timer(self) -> None: ...

    @abstractmethod
    async def _catch_up(self) -> None:
        """Clears `_task` if the client is to go on waiting, and otherwise ends the answer."""


class LongPoll(Waiter):
    def _on_timer(self) -> None:
        self.stop()

    async def _catch_up(self) -> None:
        while self.must_look:
            self.wait.time_is_up = self._stopping
            answer = await self._calls.again(self._request)
            if answer.status != 200 or not self.wait.seen:
                await send_answer(answer, self._send)
                return
            self._follow_again()
        self._task = None


class Stream(Waiter):
    _outbox = b""

    def hear(self, topic: Topic, public: Any, own: Any) -> None:
        feed = self.wait.feed if len(self._outbox) < LARGEST_OUTBOX else None
        events = feed.events(self.wait, topic, public, own) if feed else None
        if events is None:
            self.look()
        else:
            self._tell(events)

    def _tell(self, events: bytes) -> None:
        """At once, if the reader has kept up and the stream goes on. HTTP/1.0 has no chunks."""
        connection, http = self._request.connection, self._request.scope["http_version"]
        may_write = not self._task and self.wait.seen and http == "1.1"
        if not (may_write and connection and connection.write_chunk(events)):
            self._outbox += events
            self._wake()

    def _on_timer(self) -> None:
        # On a shared tick, so that thousands of streams do not each interrupt a move.
        self._set_timer(COMMENT_SECONDS - time.monotonic() % _COMMENT_TICK)
        if not self._outbox:
            self._tell(b": still here\n\n")

    async def _catch_up(self) -> None:
        while True:
            if events := self._outbox:
                self._outbox = b""
                # This waits while the client's buffer is full.
                await send_chunk(events, self._send)
            elif self._stopping or not self.wait.seen:
                return await self._send({"type": "http.response.body"})
            elif self.must_look:
                await self._look()
            else:
                self._task = None
                return None

    async def _look(self) -> None:
        answer = await self._calls.again(self._request)
        if answer.status == 200:
            self._outbox += answer.body
            self._follow_again()
        else:
            # As when the token has been revoked.
            self._stopping = True
