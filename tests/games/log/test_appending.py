import multiprocessing
import os
import signal
import uuid
from functools import partial

import pytest
from django.db import connection

from games.log.models import Checkpoint, Entry
from games.log.services import audit, seals
from games.models import Game
from games.proof import tree
from games.proof.checkpoints import read_hash
from games.proof.tiles import Tile
from tests.games.log.helpers import checkpoint_of, grow, log_file
from tests.games.proof.logs import Log, made_up
from tests.helpers import at, refused, together


def test_a_new_log_is_empty_and_signed(anonymous):
    answer = log_file(anonymous, "checkpoint")
    assert answer.headers["content-type"] == "text/plain; charset=utf-8"
    assert answer.headers["cache-control"] == "no-store"
    assert checkpoint_of(anonymous) == (anonymous.get("/keys")["origin"], 0, tree.Edge().root)


def test_tiles_and_proofs_are_right_at_each_boundary(anonymous):
    log = Log()
    for size in (1, 255, 256, 257, 513):
        before = log.edge.size
        grow(size - before, before)
        log.append(made_up(size - before, before))
        assert checkpoint_of(anonymous)[1:] == (size, log.edge.root)
        for tile in (
            Tile(level, number, width)
            for level in (None, 0, 1)
            for number in range(3)
            for width in (1, 2, 255, 256)
        ):
            answer = log_file(anonymous, tile.path)
            assert (answer.content if answer.is_success else None) == log.file(f"/log/{tile.path}")
        for index in (before, size - 1):
            (seal,) = seals.seals_of([uuid.UUID(int=index)]).values()
            proof = [*map(read_hash, seal["proof"])]
            assert tree.includes(log.edge.root, size, index, log.entries[index], proof)


def test_only_a_tile_that_exists_may_be_cached(anonymous):
    grow(3)
    answer = log_file(anonymous, "tile/entries/000.p/3")
    assert answer.headers["content-type"] == "application/octet-stream"
    assert "immutable" in answer.headers["cache-control"]
    for path in ("tile/0/000.p/4", "tile/0/0", f"tile/7/{'x999/' * 5}999", "tile/63/000", "tile/"):
        answer = log_file(anonymous, path)
        assert refused(answer) == (404, "not_found")
        assert answer.headers["cache-control"] == "no-store"


def test_the_sweep_enters_each_finished_game_once(finish, lan, worker):
    games = [finish(), finish(private=True)]
    lan.post("/games", bots=["easy"] * 3)
    lan.post(at(lan.post("/games"), "/leave"))
    assert not Entry.objects.exists()
    for _ in range(2):
        worker.sweep()
        assert [str(e.game) for e in Entry.objects.order_by("index")] == [g["id"] for g in games]
    assert Game.objects.filter(logged=True).count() == 2
    assert Checkpoint.objects.count() == 2


def test_a_backlog_does_not_hold_up_the_latest_game(finish, worker, monkeypatch):
    monkeypatch.setattr(seals, "BATCH", 2)
    latest = [finish() for _ in range(3)][-1]
    worker.sweep()
    assert (Entry.objects.count(), Entry.objects.filter(game=latest["id"]).count()) == (2, 1)
    worker.sweep()
    assert Entry.objects.count() == 3


def test_a_game_that_cannot_be_read_holds_up_no_other(finish, worker):
    broken, whole = finish(), finish()
    Game.objects.filter(id=broken["id"]).update(snapshot={})
    worker.sweep()
    assert str(Entry.objects.get().game) == whole["id"]
    assert list(audit.faults()) == [f"game {broken['id']}: it is missing from the log"]


def test_appenders_at_once_make_one_tree(finish, lan, minh):
    games = [finish() for _ in range(3)]
    fetches = [partial(me.get, at(game, "/record")) for game in games for me in (lan, minh)]
    records = together(*fetches, seals.sweep, seals.sweep)[:6]
    assert records[::2] == records[1::2]
    assert sorted(record["seal"]["index"] for record in records[::2]) == [0, 1, 2]
    assert list(audit.faults()) == []


@pytest.mark.parametrize("after", ["log_checkpoint", "log_entry", "games_game"])
def test_a_kill_in_mid_append_leaves_nothing_behind(finish, anonymous, worker, after):
    def dying(execute, sql, *rest):
        execute(sql, *rest)
        if sql.startswith((f'INSERT INTO "{after}"', f'UPDATE "{after}"')):
            os.kill(os.getpid(), signal.SIGKILL)

    def sweep():
        with connection.execute_wrapper(dying):
            seals.sweep()

    finish()
    worker.sweep()
    before = checkpoint_of(anonymous)
    finish()
    connection.close()
    appender = multiprocessing.get_context("fork").Process(target=sweep)
    appender.start()
    appender.join()
    assert (appender.exitcode, checkpoint_of(anonymous)) == (-signal.SIGKILL, before)
    worker.sweep()
    assert (checkpoint_of(anonymous).size, list(audit.faults())) == (2, [])
