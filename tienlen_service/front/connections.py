"""Drops clients that stall. Uvicorn waits for ever for a request's head, and for one to read."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.h11_impl import H11Protocol

STALL_SECONDS = 10
STATE_KEY = "connection"


class Connection(asyncio.Protocol):
    """Stands between a socket and uvicorn's protocol, and passes on all that happens.

    That is h11's, as httptools skips the body of a request with an `Upgrade` header, which
    `curl --http2` and Java's client send with ordinary calls.
    """

    def __init__(self, *, app_state: dict[str, Any], **given: Any) -> None:
        self._http = H11Protocol(app_state={**app_state, STATE_KEY: self}, **given)
        self._stalls: dict[str, asyncio.TimerHandle] = {}
        self._serving = 0
        self.closed = False

    def begin_request(self) -> None:
        self._serving += 1
        self._reprieve("head")

    def end_request(self) -> None:
        self._serving -= 1

    def write_chunk(self, chunk: bytes) -> bool:
        """More of a chunked answer, at once and with no task. False if it would have to wait."""
        if "reading" in self._stalls or self._transport.is_closing():
            return False
        self._transport.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
        return True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._http.connection_made(self._transport)
        self._abort_unless("head")

    def data_received(self, data: bytes) -> None:
        if not self._serving:
            self._abort_unless("head")
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._abort_unless("reading")
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._reprieve("reading")
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        for awaited in list(self._stalls):
            self._reprieve(awaited)
        self._http.connection_lost(exc)
        # The two refer to each other, and would otherwise wait for the garbage collector.
        del self._http

    def _abort_unless(self, awaited: str) -> None:
        if awaited not in self._stalls:
            loop = asyncio.get_running_loop()
            self._stalls[awaited] = loop.call_later(STALL_SECONDS, self._transport.abort)

    def _reprieve(self, awaited: str) -> None:
        if stall := self._stalls.pop(awaited, None):
            stall.cancel()
