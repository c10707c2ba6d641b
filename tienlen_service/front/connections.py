"""Disconnects clients that stall while sending headers or reading. Uvicorn would wait for ever."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.h11_impl import H11Protocol

STALL_SECONDS = 10
STATE_KEY = "connection"


class Connection(asyncio.Protocol):
    """Wraps uvicorn's HTTP protocol, forwarding every event and adding the timeouts.

    It wraps the h11 protocol because the httptools one skips the body of a request with an
    `Upgrade` header, which `curl --http2` and Java's client send with ordinary calls.
    """

    def __init__(self, *, app_state: dict[str, Any], **given: Any) -> None:
        self._http = H11Protocol(app_state={**app_state, STATE_KEY: self}, **given)
        self._timeouts: dict[str, asyncio.TimerHandle] = {}
        self._serving = 0
        self.closed = False

    def begin_request(self) -> None:
        self._serving += 1
        self._cancel_timeout("head")

    def end_request(self) -> None:
        self._serving -= 1

    def write_chunk(self, chunk: bytes) -> bool:
        """Write an HTTP chunk straight to the socket, saving a task. False if it would block."""
        if "reading" in self._timeouts or self._transport.is_closing():
            return False
        self._transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        return True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(self._transport)
        self._start_timeout("head")

    def data_received(self, data: bytes) -> None:
        if not self._serving:
            self._start_timeout("head")
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._start_timeout("reading")
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._cancel_timeout("reading")
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        for awaited in list(self._timeouts):
            self._cancel_timeout(awaited)
        self._http.connection_lost(exc)
        # The two refer to each other, and would otherwise wait for the garbage collector.
        del self._http

    def _start_timeout(self, awaited: str) -> None:
        if awaited not in self._timeouts:
            loop = asyncio.get_running_loop()
            self._timeouts[awaited] = loop.call_later(STALL_SECONDS, self._transport.abort)

    def _cancel_timeout(self, awaited: str) -> None:
        if timer := self._timeouts.pop(awaited, None):
            timer.cancel()
