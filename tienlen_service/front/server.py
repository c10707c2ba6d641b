"""Uvicorn, set to trust only the configured proxies and to end streams when it stops."""

import socket
from collections.abc import Callable

import uvicorn
from django.conf import settings

from tienlen_service.front.app import Front
from tienlen_service.front.connections import Connection


class Server(uvicorn.Server):
    def __init__(self, front: Front, on_ready: Callable[[], object]) -> None:
        proxies = [str(network) for network in settings.TIENLEN_TRUSTED_PROXIES]
        config = uvicorn.Config(
            front,
            http=Connection,
            h11_max_incomplete_event_size=64 << 10,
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
