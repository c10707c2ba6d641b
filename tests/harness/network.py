"""A network on loopback between the service and one server, which can stall or be cut."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Link:
    def __init__(self, server_url: str) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self._server_port = urlsplit(server_url).port
        self.url = server_url.replace(
            f":{self._server_port}", f":{self._listener.getsockname()[1]}"
        )
        self._open: set[socket.socket] = set()
        self._flowing, self._is_cut = threading.Event(), False
        self._flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def stalled(self) -> Iterator[None]:
        """Nothing arrives, and nothing fails."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    @contextmanager
    def cut(self) -> Iterator[None]:
        """Every connection ends, with whatever was on its way."""
        self._is_cut = True
        _hang_up(*self._open)
        try:
            yield
        finally:
            self._is_cut = False

    def close(self) -> None:
        _hang_up(self._listener, *self._open)
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._connect, args=[client], daemon=True).start()

    def _connect(self, client: socket.socket) -> None:
        address = ("127.0.0.1", self._server_port)
        with suppress(OSError), client, socket.create_connection(address) as server:
            self._open.add(client)
            if not self._is_cut:
                answers = threading.Thread(target=self._carry, args=[server, client], daemon=True)
                answers.start()
                self._carry(client, server)
                answers.join()
        self._open.discard(client)

    def _carry(self, source: socket.socket, target: socket.socket) -> None:
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                self._flowing.wait()
                target.sendall(data)
        _hang_up(source, target)


def _hang_up(*sockets: socket.socket) -> None:
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
