"""The API called in this process, with real transactions, a controlled clock and held tasks."""

from collections import deque
from datetime import timedelta

import httpx
import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.utils import timezone

from accounts.notices.delivery import couriers
from games.models import Heartbeat
from games.services import records
from games.services.sweep import sweep
from tests.contract import check_answer
from tests.games.engine.positions import cards
from tests.harness.clients import PASSWORD, Client, seat_players
from tienlen_service.plumbing.counters import counters
from tienlen_service.plumbing.db import tasks, triggers


def drop_triggers():
    with connection.cursor() as cursor:
        for name, (table, _) in triggers.wanted().items():
            on = "" if connection.vendor == "sqlite" else f"ON {table}"
            cursor.execute(f"DROP TRIGGER IF EXISTS {name} {on}")


class Worker:
    """Holds published tasks, so that a test can run, repeat or lose them."""

    def __init__(self):
        # Before the test begins: the import sets logging up again, which would unhook `caplog`.
        from tienlen_service.celery import app

        self.tasks, self.queue = app.tasks, deque()

    def run(self, published=None):
        if published:
            name, args = published
            self.tasks[name](*args)
        # A delivery's task only begins its attempt, whose end may publish the next.
        assert not couriers.wait_for_attempts(60)
        while self.queue and not published:
            self.run(self.queue.popleft())

    def sweep(self):
        sweep()
        self.run()


class Time:
    def __init__(self, worker):
        self.worker = worker
        self.now = timezone.now().replace(microsecond=0)

    def jump(self, **delta):
        """With no sweep running, as when the service is down."""
        self.now += timedelta(**delta)

    def goes_by(self, **delta):
        """With the service up all the while; then what has fallen due is done."""
        self.jump(**delta)
        Heartbeat.objects.update(at=self.now)
        self.worker.sweep()


@pytest.fixture
def worker(monkeypatch):
    held = Worker()
    monkeypatch.setattr(tasks, "_send", lambda name, args, delay: held.queue.append((name, args)))
    monkeypatch.setattr(
        tasks, "_waiting", lambda task: [name for name, _ in held.queue].count(task)
    )
    return held


@pytest.fixture
def time(monkeypatch, worker):
    controlled = Time(worker)
    monkeypatch.setattr(timezone, "now", lambda: controlled.now)
    return controlled


@pytest.fixture(scope="session")
def wsgi():
    django = get_wsgi_application()

    def application(environ, start_response):
        # httpx passes the path as text, where WSGI asks for its bytes.
        environ["PATH_INFO"] = environ["PATH_INFO"].encode().decode("latin-1")
        return django(environ, start_response)

    return application


@pytest.fixture
def new_client(transactional_db, worker, wsgi):
    """Every answer that one of these gets is checked against the OpenAPI document."""

    def make(address="127.0.0.1"):
        transport = httpx.WSGITransport(app=wsgi, remote_addr=address)
        return Client(
            "http://localhost", transport=transport, event_hooks={"response": [check_answer]}
        )

    counters.cache_clear()
    return make


@pytest.fixture
def sign_up(new_client):
    return lambda name, **more: new_client().sign_up(username=name, password=PASSWORD, **more)


@pytest.fixture
def anonymous(new_client):
    return new_client()


@pytest.fixture
def lan(sign_up):
    return sign_up("lan")


@pytest.fixture
def minh(sign_up):
    return sign_up("minh")


@pytest.fixture
def hoa(sign_up):
    return sign_up("hoa")


@pytest.fixture
def outsider(sign_up):
    return sign_up("outsider")


@pytest.fixture
def table(monkeypatch):
    """Seats the players and deals them these hands, written as `3S 5S | 4S 6S`."""

    def deal(players, hands, /, **terms):
        dealt = tuple(map(cards, hands.split("|")))
        monkeypatch.setattr(records, "deal", lambda *_: dealt)
        return seat_players(players, **{"players": len(dealt)} | terms)

    return deal
