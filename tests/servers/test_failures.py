"""What callers are told when the database or the broker fails, and whether it is true."""

import sqlite3
import ssl
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
import trustme

from tests.harness.clients import seat_players, simple_move
from tests.harness.processes import Process, eventually, free_port
from tests.harness.servers import program
from tests.harness.services import Service, cluster, serving
from tests.helpers import at, refused

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def linked():
    with cluster(webs=1, linked=True) as service:
        yield service


def next_move(service, **terms):
    players = [service.guest(), service.guest()]
    game = seat_players(players, **terms)
    me = players[game["turn"]]
    return me, game, simple_move(me.look(game))


def test_what_is_answered_503_while_sqlite_is_locked_is_never_done():
    with serving() as service:
        me, game, move = next_move(service)
        with closing(sqlite3.connect(service.folder / "data/tienlen.sqlite3", timeout=60)) as other:
            other.execute("BEGIN IMMEDIATE")
            calls = [("POST", at(game, "/moves"), move), ("POST", "/games")] * 2
            with ThreadPoolExecutor(len(calls)) as pool:
                answers = set(pool.map(lambda call: refused(me.call(*call)), calls))
        assert answers == {(503, "unavailable")}
        assert me.move(game, **move)["move_count"] == 1
        assert len(me.all("/games?mine=true")) == 1


def test_a_commit_that_gets_no_answer_is_said_to_be_unknown_and_can_be_sent_again(linked):
    me, game, move = next_move(linked)
    with psycopg.connect(linked.postgresql.url, autocommit=True) as database:
        # This holds the move inside its COMMIT for as long as the lock is held.
        database.execute(
            "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0 AS "
            "'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';"
            "CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON games_move INITIALLY DEFERRED "
            "FOR EACH ROW EXECUTE FUNCTION hold(); SELECT pg_advisory_lock(1)"
        )
        with ThreadPoolExecutor(1) as pool:
            sent = pool.submit(me.call, "POST", at(game, "/moves"), move, "one")
            eventually(lambda: database.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
            with linked.links["PostgreSQL"].cut():
                assert refused(sent.result()) == (504, "outcome_unknown")
    linked.wait()
    again = me.call("POST", at(game, "/moves"), move, "one")
    assert (again.headers["Idempotent-Replayed"], again.json()["move_count"]) == ("true", 1)


def readiness(client, service):
    return client.http.get(f"{service.url}/readyz")


def test_a_read_only_database_is_named_and_left_when_it_takes_writes_again(linked):
    me, game, move = next_move(linked)
    with linked.postgresql.read_only():
        for call in (
            lambda: me.call("POST", at(game, "/moves"), move),
            lambda: readiness(me, linked),
        ):
            # The first may meet a connection that was ended with the failover.
            answer = eventually(lambda call=call: "read-only" in (got := call()).text and got)
            assert refused(answer) == (503, "unavailable")
        assert me.look(game)["move_count"] == 0
    linked.wait()
    assert me.move(game, **move)["move_count"] == 1


def test_a_player_whose_moves_are_refused_is_not_timed_out(linked):
    me, game, move = next_move(linked, clock={"turn_seconds": 6, "missed_turns": 1})
    with psycopg.connect(linked.postgresql.url) as frozen:
        frozen.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [game["id"]])
        for _ in range(2):
            assert refused(me.call("POST", at(game, "/moves"), move)) == (503, "unavailable")
    # As long as Retry-After says, in which the sweep could take the turn.
    time.sleep(2)
    assert me.move(game, **move)["status"] == "active"


def test_a_sweep_goes_on_while_a_frozen_one_holds_the_heartbeats_lock(linked):
    with psycopg.connect(linked.postgresql.url, autocommit=True) as frozen:
        frozen.execute("SELECT pg_advisory_lock(%s)", [zlib.crc32(b"heartbeat")])
        me, game, _ = next_move(linked, clock={"turn_seconds": 2, "missed_turns": 1})
        eventually(lambda: me.look(game)["status"] == "finished")


def test_beat_gives_up_on_a_lock(linked):
    with psycopg.connect(linked.postgresql.url) as frozen:
        frozen.execute("SELECT FROM games_heartbeat FOR UPDATE")
        eventually(lambda: "lock timeout" in linked.parts["beat"].output)


def test_a_busy_worker_leaves_its_backlog_in_the_broker(linked):
    backlog, broker = 200, linked.redis.client
    publish = (
        "from tienlen_service.plumbing.db import tasks; import uuid\n"
        f"for _ in range({backlog}): tasks.publish(tasks.BOT_TURN, str(uuid.uuid4()), 1)"
    )
    me = linked.guest()
    me.play_out(me.post("/games", players=2, bots=["easy"]))
    with psycopg.connect(linked.postgresql.url) as database:
        database.execute("LOCK games_game")
        linked.run("shell", "-c", publish).check_returncode()
        eventually(lambda: broker.llen("bots") < backlog)
        assert broker.llen("bots") > backlog - 20
    eventually(lambda: broker.llen("bots") == 0)


@pytest.mark.parametrize("trusted", [True, False])
def test_the_certificate_of_a_redis_with_tls_is_checked(tmp_path, trusted):
    authority, port = trustme.CA(), free_port()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "pem")
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted")
    options = f"--port 0 --bind 127.0.0.1 --tls-port {port} --tls-auth-clients no"
    files = ["--tls-cert-file", "pem", "--tls-key-file", "pem", "--save", ""]
    redis = Process([program("redis-server"), *options.split(), *files], tmp_path / "redis.log")
    roots = {ssl.get_default_verify_paths().openssl_cafile_env: str(tmp_path / "trusted")}
    service = Service(tmp_path, REDIS_URL=f"rediss://127.0.0.1:{port}/0", **roots)
    try:
        service.start("serve", "serve")
        service.wait()
        me = service.guest()
        game = me.post("/games", players=2, bots=["easy"])
        if trusted:
            assert me.play_out(game)["result"]
        else:
            lines = lambda: service.output.splitlines()  # noqa: E731
            for who in ("The broker", "consumer: Cannot connect"):
                eventually(
                    lambda who=who: [n for n in lines() if who in n and "CERTIFICATE_VERIFY" in n]
                )
        assert (me.http.get(f"{service.url}/readyz").json()["broker"] == "ok") == trusted
    finally:
        service.stop()
        redis.stop()
