"""Uvicorn's HTTP protocol, made to drop clients that stall and to decline upgrades."""

import asyncio
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

STALL_SECONDS = 10
LARGEST_HEAD = 64 << 10


class Protocol(HttpToolsProtocol):
    """Uvicorn itself waits for ever for a request's head, and for a client to read."""

    _stall: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0
    _serving: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.parser = _Parser(self)
        self._abort_if_stalled()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > LARGEST_HEAD:
                self.transport.abort()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0
        self._abort_if_stalled()

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._head_bytes = None
            self._reprieve()
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._abort_if_stalled()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._reprieve()

    def connection_lost(self, exc: Exception | None) -> None:
        self._reprieve()
        # Uvicorn tells only the latest request, which with pipelining is not the one being served.
        self.cycle = self._serving or self.cycle
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._serving = cycle
        super()._start_asgi_task(cycle, app)

    def _abort_if_stalled(self) -> None:
        self._stall = self._stall or self.loop.call_later(STALL_SECONDS, self.transport.abort)

    def _reprieve(self) -> None:
        if self._stall:
            self._stall.cancel()
            self._stall = None


class _Parser(httptools.HttpRequestParser):
    """Reads a request with an `Upgrade` header again without it.

    httptools would skip that request's body, and `curl --http2` and Java's client send the
    header with ordinary calls.
    """

    def __init__(self, protocol: Protocol) -> None:
        super().__init__(protocol)
        self._protocol = protocol

    def feed_data(self, data: Any) -> None:
        protocol = self._protocol
        while True:
            try:
                return httptools.HttpRequestParser.feed_data(protocol.parser, data)
            except httptools.HttpParserUpgrade as upgrade:
                method, version = protocol.parser.get_method(), protocol.parser.get_http_version()
                if method == b"CONNECT":
                    raise httptools.HttpParserError from None
                head = [b"%s %s HTTP/%s" % (method, protocol.url, version.encode())]
                head += [b"%s: %s" % line for line in protocol.headers if line[0] != b"upgrade"]
                data = b"\r\n".join([*head, b"", data[upgrade.args[0] :]])
                protocol.parser = _Parser(protocol)
