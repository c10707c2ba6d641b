"""A receiver of webhooks or pushes, on loopback."""

import json
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


class Receiver(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.requests: list[tuple[dict[str, str], bytes]] = []
        self.status = 204
        self.headers = {"Location": f"{self.url}/moved"}
        self.may_answer = threading.Event()
        self.may_answer.set()

    def answer(self, path: str, headers: dict[str, str], body: bytes) -> int:
        return self.status

    @property
    def types(self) -> list[str]:
        return [json.loads(body)["type"] for _, body in self.requests]


class _Handler(BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.requests.append((headers, body))
        self.server.may_answer.wait()
        status = self.server.answer(self.path, headers, body)
        with suppress(OSError):
            self.send_response(status)
            for name, value in self.server.headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def receiving(tls: ssl.SSLContext | None = None, kind: type[Receiver] = Receiver) -> Iterator[Any]:
    with kind() as receiver:
        if tls:
            receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.may_answer.set()
            receiver.shutdown()
