"""`tienlen serve` as an operator meets it."""

import os
import signal
import socket
import sys
import time
from pathlib import Path

import pytest

from tests.harness.clients import seat_players
from tests.harness.processes import eventually, is_alive
from tests.harness.services import Service
from tests.helpers import at


def test_it_says_where_to_go_and_keeps_its_files_private_and_together(service):
    assert f"Tiến Lên is ready at {service.url}" in service.output
    assert sorted(path.name for path in service.folder.iterdir()) == ["data", "serve.log"]
    assert (service.folder / "data").stat().st_mode & 0o077 == 0
    assert len((service.folder / "data/secret-key").read_text()) >= 50


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_the_web_process_keeps_to_one_core_but_for_the_threads_of_expensive_calls(service):
    web = service.parts["serve"].supervised()[0]
    allowed = [os.sched_getaffinity(thread.id) for thread in web.threads()]
    # Two hash passwords, and two make the other expensive calls.
    assert [cores for cores in allowed if len(cores) > 1] == [os.sched_getaffinity(0)] * 4
    assert len(web.cpu_affinity()) == 1


def test_it_says_when_the_port_is_taken(service):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = service.run("serve", "--port", port)
    assert ran.returncode == 1
    assert ran.stderr.startswith(f"tienlen: port {port} is already in use")


@pytest.mark.slow
def test_it_does_not_start_on_a_database_that_it_cannot_migrate(tmp_path):
    (tmp_path / "data/tienlen.sqlite3").mkdir(parents=True)
    ran = Service(tmp_path).run("serve", "--port", 0)
    assert ran.returncode == 1
    assert ran.stderr == "tienlen: the database cannot be used: unable to open database file\n"


@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGKILL)],
    ids=["Ctrl-C", "kill -9"],
)
def test_no_child_outlives_it_and_games_carry_on_after_a_restart(start_service, stop):
    service = start_service(TIENLEN_BOT_DELAY="0.05")
    me, serve = service.guest(), service.parts["serve"]
    game = me.post("/games", bots=["easy"] * 3, stake=1)
    eventually(lambda: me.look(game)["turn"] == 0)
    family = serve.family()
    with me.stream(at(game, "/stream")) as events:
        me.move(game)
        stop(serve.popen.pid)
        assert list(events)
    eventually(lambda: not any(map(is_alive, family)))
    assert len(family) > 5
    assert "Traceback" not in serve.output

    service.restart()

    assert me.play_out(game)["status"] == "finished"


def test_being_down_past_a_deadline_costs_nobody_a_turn(start_service):
    service = start_service()
    players = [service.guest(), service.guest()]
    game = seat_players(players, clock={"turn_seconds": 12})
    service.parts["serve"].kill()
    time.sleep(16)

    service.restart()

    later = players[0].get(at(game, f"?after_version={game['version']}&wait=30"))
    assert later["move_count"] == 0
    assert later["deadline"] > later["now"] > game["deadline"]
    eventually(lambda: players[0].look(game)["move_count"] == 1, "the clock to run out")


def test_a_child_that_dies_is_started_again(start_service):
    service = start_service()
    children = service.parts["serve"].supervised()
    for child in children:
        child.kill()
    eventually(lambda: service.output.count("starting it again") == len(children))
    me = service.guest()
    assert me.play_out(me.post("/games", bots=["easy"] * 3))["result"]


@pytest.mark.slow
def test_the_search_is_held_only_while_bots_play_and_comes_back_for_a_game_under_way(start_service):
    service = start_service(command=[sys.executable, Path(__file__).with_name("impatient.py")])
    me, serve = service.guest(), service.parts["serve"]

    def holders():
        parts = serve.supervised()
        return [part for part in parts if "llvmlite" in str(part.memory_maps())]

    terms = {"players": 2, "bots": ["master"], "options": {"instant_wins": []}}
    assert not holders()
    waiting = me.post("/games", **terms, clock={"turn_seconds": 3000})
    # Its first move may have to wait for the search to be compiled.
    me.play_out(me.post("/games", **terms), stall_seconds=300)
    (first,) = holders()
    eventually(lambda: not first.is_running(), "the idle worker to stop", seconds=180)
    eventually(lambda: len(serve.supervised()) == 5, "its successor")
    assert not holders()

    assert me.play_out(waiting, stall_seconds=300)["status"] == "finished"
    assert "bots stopped" not in service.output
    assert "shutdown" not in service.output
