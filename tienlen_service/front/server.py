"""Uvicorn, set to drop clients that stall and to end streams when it stops."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from tienlen_service.front.app import Front

STALL_SECONDS = 10
LARGEST_HEAD = 64 << 10


class Protocol(HttpToolsProtocol):
    """Uvicorn itself waits for ever for a request's head, and for a client to read."""

    _stall: asyncio.TimerHandle | None = None
    _head_bytes: int | None = 0
    _serving: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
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
        self._head_bytes = None
        self._reprieve()
        super().on_headers_complete()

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


class Server(uvicorn.Server):
    def __init__(self, front: Front, on_ready: Callable[[], object]) -> None:
        proxies = [str(network) for network in settings.TIENLEN_TRUSTED_PROXIES]
        config = uvicorn.Config(
            front,
            http=Protocol,
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._front, self._on_ready = front, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._front.stop()
        await super().shutdown(sockets)
