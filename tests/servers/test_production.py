"""Several processes on PostgreSQL and Redis."""

import signal
from contextlib import ExitStack

import pytest

from tests.harness.clients import Client, play_together, seat_players
from tests.harness.processes import eventually
from tests.harness.services import cluster
from tests.helpers import at, refused

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def deployed():
    settings = {"TIENLEN_TRUSTED_PROXIES": "127.0.0.1", "TIENLEN_METRICS_TOKEN": "hush"}
    with cluster(web_workers=2, TIENLEN_THROTTLE="on", **settings) as service:
        yield service


def on_each_web(service, client):
    return [Client(url).use(client.token) for url in service.urls]


def test_a_move_on_one_process_reaches_a_stream_on_another(deployed):
    players = [deployed.guest(), deployed.guest()]
    game = seat_players(players)
    with Client(deployed.urls[1]).stream(at(game, "/stream")) as events:
        assert next(events).name == "game"
        head = play_together(players, game, moves=1)["head"]
        assert next(events).data["hash"] == head


def test_limits_are_shared_and_go_by_the_address_that_the_proxy_gives(deployed):
    def guess(n, caller):
        web = Client(deployed.urls[n % 2], headers={"X-Forwarded-For": f"192.0.2.{n}, {caller}"})
        return web.call("POST", "/tokens", {"username": "x", "password": "y"}).status_code

    assert [guess(n, "198.51.100.1") for n in range(11)] == [401] * 10 + [429]
    assert guess(0, "198.51.100.2") == 401


def test_open_streams_are_counted_across_processes(deployed):
    webs = on_each_web(deployed, deployed.guest())
    with ExitStack() as stack:
        for web in webs * 10:
            stack.enter_context(web.stream("/me/stream"))
        assert refused(webs[0].call("GET", "/me/stream")) == (429, "throttled")
        scrape = webs[1].http.get(
            f"{deployed.urls[1]}/metrics", headers={"Authorization": "Bearer hush"}
        )
        assert "tienlen_open_streams 10.0" in scrape.text


def test_with_redis_frozen_people_move_and_bots_catch_up_afterwards(deployed):
    me = deployed.guest()
    game = me.post("/games", players=2, bots=["easy"])
    eventually(lambda: me.look(game)["turn"] == 0)
    deployed.redis.process.signal_all(signal.SIGSTOP)
    try:
        moved = me.move(game)
        assert me.http.get(f"{deployed.url}/readyz").json()["broker"] == "down"
        assert me.look(game)["move_count"] == moved["move_count"]
    finally:
        deployed.redis.process.signal_all(signal.SIGCONT)
    assert me.play_out(game)["result"]


def test_with_the_database_down_callers_are_told_to_retry(deployed):
    me = deployed.guest()
    deployed.postgresql.process.kill()
    try:
        for answer in (me.call("POST", "/games"), me.http.get(f"{deployed.url}/readyz")):
            assert refused(answer) == (503, "unavailable")
            assert int(answer.headers["Retry-After"]) > 0
        assert me.http.get(f"{deployed.url}/healthz").status_code == 200
    finally:
        deployed.postgresql.wait()
    assert {web.call("GET", "/me").status_code for web in on_each_web(deployed, me) * 10} == {200}


def test_every_part_stops_gracefully(deployed):
    me = deployed.guest()
    with me.stream(at(me.post("/games"), "/stream")) as events:
        assert next(events).name == "game"
        assert {part.stop() for part in deployed.parts.values()} == {0}
        assert list(events) == []
    assert me.token not in deployed.output
    deployed.restart()
