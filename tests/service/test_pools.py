"""The front's queues: whose turn it is, and how much of a process one caller may use."""

import asyncio
import threading
from uuid import uuid4

import pytest
from django.core.wsgi import get_wsgi_application

from tienlen_service.front import callers
from tienlen_service.front.callers import Caller, CpuBudget, PendingBytes
from tienlen_service.front.dispatch import Dispatcher
from tienlen_service.front.overload import OverloadDetector
from tienlen_service.front.pools import WorkerPool

LAN, MINH = Caller("192.0.2.1", uuid4()), Caller("192.0.2.1", uuid4())
HOA, STRANGER = Caller("192.0.2.2", uuid4()), Caller("192.0.2.1", None)


@pytest.fixture(autouse=True)
def throttled(settings):
    settings.TIENLEN_THROTTLE = True


@pytest.fixture
def held_pool():
    """A pool whose one thread is busy until the event is set."""
    pool, begun, go = WorkerPool("test", 1), threading.Event(), threading.Event()
    pool.submit(lambda: (begun.set(), go.wait()))
    begun.wait()
    return pool, go


def test_addresses_take_turns_and_then_their_accounts_do(held_pool):
    (pool, go), served = held_pool, []
    queued = [LAN] * 4 + [MINH] + [HOA] * 2
    futures = [pool.submit(lambda who=who: served.append(who), who) for who in queued]
    futures.append(pool.submit(lambda: served.append("the pulse")))
    go.set()
    for future in futures:
        future.result(60)
    assert served == ["the pulse", LAN, HOA, MINH, HOA, LAN, LAN, LAN]


def test_work_that_is_given_up_is_never_done(held_pool):
    (pool, go), served = held_pool, []
    given_up, kept = (pool.submit(lambda n=n: served.append(n), LAN) for n in (1, 2))
    assert given_up.cancel()
    go.set()
    kept.result(60)
    assert served == [2]


def test_a_caller_s_waiting_requests_are_bounded_and_so_are_its_address_s():
    pending = PendingBytes()
    pending.add(LAN, callers.CALLER_BYTES)
    assert [pending.allows(who, 1) for who in (LAN, MINH)] == [False, True]
    pending.add(STRANGER, callers.ADDRESS_BYTES - callers.CALLER_BYTES)
    assert [pending.allows(who, 1) for who in (MINH, HOA)] == [False, True]
    pending.add(LAN, -callers.CALLER_BYTES)
    assert pending.allows(LAN, 1)


def test_cpu_time_is_charged_to_the_account_and_its_address_and_paid_off_by_time(monkeypatch):
    clocks = {"monotonic": 1000.0, "thread_time": 0.0}
    stopped = type("Time", (), {name: lambda name=name: clocks[name] for name in clocks})
    monkeypatch.setattr(callers, "time", stopped)
    budget = CpuBudget(by_address=True)

    def use(who, seconds):
        budget.charge_for(lambda: clocks.update(thread_time=clocks["thread_time"] + seconds), who)
        return [round(budget.delay_for(each)) for each in (LAN, MINH, HOA, STRANGER)]

    assert use(LAN, 2.9) == [0, 0, 0, 0]
    assert use(LAN, 1.6) == [10, 0, 0, 0]
    assert use(Caller(LAN.address, uuid4()), 8) == [10, 5, 0, 0]
    assert use(STRANGER, 6) == [10, 5, 0, 4]
    clocks["monotonic"] += 10
    assert use(HOA, 0) == [0, 0, 0, 0]


def test_a_crowd_s_passwords_hold_up_nothing_else_and_the_page_is_never_json(monkeypatch):
    dispatcher = Dispatcher(get_wsgi_application())

    def request(method, path):
        facts = {"query_string": b"", "http_version": "1.1", "scheme": "http"}
        scope = {"method": method, "path": path, "headers": [(b"host", b"localhost")], **facts}
        return dispatcher.request(scope | {"client": (STRANGER.address, 1)})

    def use(request, seconds):
        readings = iter([0, seconds])
        with monkeypatch.context() as patch:
            patch.setattr(callers.time, "thread_time", lambda: next(readings))
            request.pool.cpu.charge_for(lambda: None, request.caller)

    sign_up, page = request("POST", "/api/v1/accounts"), request("GET", "/")
    use(sign_up, 50 * 0.5)
    assert dispatcher.refusal(sign_up, 1) is None
    use(sign_up, 100)
    assert dispatcher.refusal(sign_up, 1).status == 429
    assert dispatcher.refusal(request("GET", "/api/v1/rulesets"), 1) is None

    use(page, callers.CROWD_BURST_SECONDS * callers.ANONYMOUS_SHARE + 0.05)
    assert dispatcher.refusal(request("GET", "/static/page/main.js"), 1) is None
    assert asyncio.run(dispatcher.call(page, b"", alone=True)).status == 200
    refusal = dispatcher.refusal(page, callers.PAGES_BYTES + 1)
    assert (refusal.status, dict(refusal.headers)[b"Content-Type"][:10]) == (429, b"text/plain")


@pytest.mark.parametrize(
    ("late", "alone", "behind"),
    [
        ([Caller(f"10.0.0.{n}", uuid4()) for n in range(12)], True, True),
        ([Caller(f"10.0.0.{n}", uuid4()) for n in range(11)], True, False),
        ([Caller(f"10.0.0.{n}", uuid4()) for n in range(12)], False, False),
        ([Caller(f"10.0.0.{n}", None) for n in range(12)], True, False),
        ([Caller(LAN.address, uuid4()) for _ in range(200)], True, False),
    ],
    ids=["many wait", "a few wait", "floods", "strangers", "one address's accounts"],
)
def test_a_process_is_behind_only_if_players_wait_through_no_fault_of_theirs(late, alone, behind):
    overload = OverloadDetector()
    overload.note(HOA, 0.01, alone=True)
    for caller in late:
        overload.note(caller, 0.6, alone=alone)
    assert overload.is_behind() == behind
