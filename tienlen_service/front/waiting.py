"""Clients that wait on the event loop: event streams and long polls.

To save memory, an idle client has only the task that waits for it to disconnect. A second task
exists while there is something to send.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import Any

from tienlen_service.front.dispatch import Dispatcher, Request
from tienlen_service.front.sending import Receive, Send, send_answer, send_chunk
from tienlen_service.front.watcher import Watcher
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.live.hints import Topic

KEEPALIVE_SECONDS = 15
_KEEPALIVE_TICK = 0.1
# Past this, no more events are buffered for a slow reader. It catches up from the database.
MAX_OUTBOX_BYTES = 32 << 10


class Waiter(ABC):
    def __init__(
        self, request: Request, send: Send, dispatcher: Dispatcher, watcher: Watcher
    ) -> None:
        self.wait, self._request, self._send = request.wait, request, send
        self._dispatcher, self._watcher = dispatcher, watcher
        self.followed: tuple[Topic, ...] = ()
        self.needs_refresh = self._stopping = False
        self._task: asyncio.Task[None] | None = None

    async def serve(self, receive: Receive) -> None:
        """Returns when the answer is complete or the client disconnects: both end `receive`."""
        self.wait.resumed = True
        self._set_timer(self.wait.seconds or KEEPALIVE_SECONDS)
        self._watcher.follow(self, self.wait.seen)
        try:
            await receive()
        finally:
            self._timer.cancel()
            self._watcher.follow(self, {})
            if self._task:
                self._task.cancel()

    def refresh(self) -> None:
        self.needs_refresh = True
        self._wake()

    def on_update(self, topic: Topic, public: Any, own: Any) -> None:
        self.refresh()

    def stop(self) -> None:
        self._stopping = True
        self.refresh()

    def _wake(self) -> None:
        self._task = self._task or asyncio.create_task(self._catch_up())

    def _follow_again(self) -> None:
        self.needs_refresh = self._stopping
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
        while self.needs_refresh:
            self.wait.time_is_up = self._stopping
            answer = await self._dispatcher.call_again(self._request)
            if answer.status != 200 or not self.wait.seen:
                await send_answer(answer, self._send)
                return
            self._follow_again()
        self._task = None


class Stream(Waiter):
    _outbox = b""

    def on_update(self, topic: Topic, public: Any, own: Any) -> None:
        feed = self.wait.feed if len(self._outbox) < MAX_OUTBOX_BYTES else None
        events = feed.events(self.wait, topic, public, own) if feed else None
        if events is None:
            self.refresh()
        else:
            self._write(events)

    def _write(self, events: bytes) -> None:
        """Straight to the socket if possible, or else by the outbox. HTTP/1.0 has no chunks."""
        connection, http = self._request.connection, self._request.scope["http_version"]
        may_write = not self._task and self.wait.seen and http == "1.1"
        if not (may_write and connection and connection.write_chunk(events)):
            self._outbox += events
            self._wake()

    def _on_timer(self) -> None:
        # Rounded to a shared tick, so that thousands of streams wake the loop in batches.
        self._set_timer(KEEPALIVE_SECONDS - time.monotonic() % _KEEPALIVE_TICK)
        if self.wait.access_ends_at and self.wait.access_ends_at <= clock.now():
            self.stop()
        elif not self._outbox:
            self._write(b": still here\n\n")

    async def _catch_up(self) -> None:
        while True:
            if events := self._outbox:
                self._outbox = b""
                # This waits while the client's buffer is full.
                await send_chunk(events, self._send)
            elif self._stopping or not self.wait.seen:
                return await self._send({"type": "http.response.body"})
            elif self.needs_refresh:
                await self._refresh()
            else:
                self._task = None
                return None

    async def _refresh(self) -> None:
        answer = await self._dispatcher.call_again(self._request)
        if answer.status == 200:
            self._outbox += answer.body
            self._follow_again()
        else:
            # The view refused, for example because the token has been revoked.
            self._stopping = True
