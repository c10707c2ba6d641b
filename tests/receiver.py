"""A webhook receiver on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.requests = []
        self.status = 204
        self.may_answer = threading.Event()
        self.may_answer.set()

    @property
    def types(self):
        return [json.loads(body)["type"] for _, body in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.requests.append(({k.lower(): v for k, v in self.headers.items()}, body))
        if self.server.may_answer.is_set():
            self.send_response(self.server.status)
            self.send_header("Location", f"{self.server.url}/moved")
            self.end_headers()
        self.server.may_answer.wait()

    def log_message(self, *_):
        pass


@contextmanager
def receiving(tls=None):
    with Receiver() as receiver:
        if tls:
            receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
        threading.Thread(target=receiver.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.may_answer.set()
            receiver.shutdown()
