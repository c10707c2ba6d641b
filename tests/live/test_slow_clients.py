import socket
from contextlib import ExitStack

import httpx
import pytest

from tests.harness.processes import eventually
from tests.helpers import at

pytestmark = pytest.mark.slow


def test_slow_clients_starve_nobody_and_are_dropped(service):
    """One test, so that the waits for the server's patience to run out overlap."""
    me, port = service.guest(), httpx.URL(service.url).port
    game = me.post("/games")
    with ExitStack() as stack:

        def send(text):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            client.settimeout(60)
            client.connect(("127.0.0.1", port))
            client.sendall(text.replace("\n", "\r\n").encode())
            return client

        upload = "POST /api/v1/referee HTTP/1.1\nHost: localhost\nContent-Length: 99\n\n{"
        uploads = [send(upload) for _ in range(20)]
        half_a_head, silent = send("GET / HTTP/1.1\nHost: loc"), send("")
        # Megabytes of answers, none of which is read.
        deaf = send("GET /api/v1/openapi.json HTTP/1.1\nHost: localhost\n\n" * 200)
        idle = stack.enter_context(me.http.stream("GET", at(game, "/stream")))

        assert me.look(game)["status"] == "open"
        for stalled in uploads:
            stalled.setblocking(False)
        assert not [stalled for stalled in uploads if has_answer(stalled)]

        uploads[0].settimeout(60)
        assert uploads[0].recv(12) == b"HTTP/1.1 408"
        assert half_a_head.recv(1) == silent.recv(1) == b""
        eventually(lambda: deaf.getsockname() not in peers_of(service))
        assert ": still here" in idle.iter_lines()


def has_answer(client):
    try:
        return bool(client.recv(1, socket.MSG_PEEK))
    except BlockingIOError:
        return False


def peers_of(service):
    parts = service.parts["serve"].supervised()
    return [each.raddr for part in parts for each in part.net_connections()]
