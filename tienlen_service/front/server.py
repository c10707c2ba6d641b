"""The uvicorn server, configured for the front. It ends open streams when it shuts down."""

import socket
from collections.abc import Callable

import uvicorn

from tienlen_service.front.app import Front
from tienlen_service.front.connections import Connection
from tienlen_service.front.proxies import behind_proxies


class Server(uvicorn.Server):
    def __init__(self, front: Front, on_ready: Callable[[], object]) -> None:
        config = uvicorn.Config(
            behind_proxies(front),
            http=Connection,
            h11_max_incomplete_event_size=64 << 10,
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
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
