"""The running service's log, as those outside it find it."""

import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing, redirect_stdout

import pytest

from games.engine import chain
from tests.games.log.helpers import keys_of
from tests.games.proof.outside import checked_by_go
from tests.harness.clients import seat_players
from tests.harness.processes import eventually
from tests.harness.services import ROOT, serving
from tests.helpers import at
from tests.releases import kept
from tests.releases.test_upgrade import upgraded
from tienlen_service.cli import watch_log

pytestmark = pytest.mark.servers

GROW = "from tests.games.log.helpers import grow; grow({count}, {start})"


def run(service, *command, status=0):
    ran = service.run(*command)
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran.stdout


def watch(service, *flags, status=0):
    state = str(service.folder / "seen.json")
    with redirect_stdout(io.StringIO()) as said:
        assert watch_log.main([service.url, "--state", state, *map(str, flags)]) == status
    return said.getvalue()


def checkpoint(service):
    return service.anonymous().http.get(f"{service.url}/log/checkpoint").text


def wait_for_size(service, size):
    eventually(lambda: checkpoint(service).split("\n")[1] == str(size), f"{size} entries")


def finish(service):
    """A new game, and the one who has resigned it."""
    players = [service.guest(), service.guest()]
    return players[0], players[0].move(seat_players(players, stake=2), action="resign")


def save(service, name, content):
    (service.folder / name).write_bytes(content)
    return service.folder / name


def test_go_accepts_all_that_is_signed_at_each_boundary_and_after_a_change_of_key(start_service):
    service, files, size = start_service(PYTHONPATH=str(ROOT)), [], 0
    for wanted in (255, 256, 257, 65_537):
        if wanted - size > 1:
            run(service, "shell", "-c", GROW.format(count=wanted - size - 1, start=size))
        if wanted == 65_537:
            service.env["TIENLEN_SIGNING_KEY"] = "another key, which is long enough to be one"
            service.stop()
            run(service, "rotate-keys")
            service.restart()
        me, game = finish(service)
        wait_for_size(service, size := wanted)
        export = zipfile.ZipFile(io.BytesIO(me.call("GET", "/me/export").content))
        files += [
            save(service, f"{size}.json", me.call("GET", at(game, "/record")).content),
            save(service, f"{size}.receipt", me.call("GET", at(game, "/receipt")).content),
            save(service, f"{size}.manifest", export.read("manifest")),
            save(service, f"{size}.checkpoint", checkpoint(service).encode()),
        ]
        assert checked_by_go(service.url, *files) == (0, f"{size} entries and {len(files)} files")
        said = watch(service, "--record", files[0])
    new, old = keys_of(me)
    assert f"a NEW key {new}" in said
    assert "is sound" in watch(service, "--key", old)


def test_a_restore_keeps_the_log_and_its_watchers_see_what_it_lost():
    with serving() as service:
        me, game = finish(service)
        record = me.get(at(game, "/record"))
        watch(service)
        shutil.copy(service.folder / "seen.json", early := service.folder / "seen-early.json")
        run(service, "backup", "early")
        finish(service)
        wait_for_size(service, 2)
        watch(service)

        service.stop()
        run(service, "restore", "early", "--replace")
        service.restart()
        assert "shrank from 2" in watch(service, status=1)
        assert "is sound" in watch(service, "--state", early)
        finish(service)
        wait_for_size(service, 2)
        assert "was rewritten" in watch(service, status=1)
        assert me.get(at(game, "/record")) == record
        run(service, "audit")


@pytest.mark.parametrize(
    ("statements", "size", "words"),
    [
        ("DELETE FROM log_entry; DELETE FROM log_checkpoint WHERE size > 0", 1, "was rewritten"),
        # The row is hidden from the appender, while its hash stays in the tree.
        (f"UPDATE log_entry SET game = '{'0' * 32}'", 2, "twice, as entries 0 and 1"),
    ],
    ids=["rewrites", "logs again"],
)
def test_an_operator_who_changes_a_game_is_caught(statements, size, words):
    with serving() as service:
        me, game = finish(service)
        mine = save(service, "mine.json", me.call("GET", at(game, "/record")).content)
        watch(service, "--record", mine)
        record = json.loads(mine.read_bytes())
        (move,) = record["moves"]
        postdated = move | {"at": "2099-01-01T00:00:00.000Z"}
        head = chain.next_hash(chain.first_hash(record["header"]), postdated)
        with closing(sqlite3.connect(service.folder / "data/tienlen.sqlite3")) as database:
            # A sweep that had read the true game would enter that again, and not the forgery.
            swept = "SELECT 1 FROM games_game WHERE logged"
            eventually(lambda: database.execute(swept).fetchall(), "the sweep")
            triggers = database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
            drops = "".join(f"DROP TRIGGER {name};" for (name,) in [*triggers])
            edit = f"""UPDATE games_move SET at = '2099-01-01 00:00:00', hash = x'{head}';
                UPDATE games_game SET head = '{head}'"""
            database.executescript(f"BEGIN IMMEDIATE; {drops} {edit}; {statements}; COMMIT")
        forged = save(service, "forged.json", me.call("GET", at(game, "/record")).content)
        wait_for_size(service, size)

        # With the key, the forgery is as well sealed as the truth.
        run(service, "verify", mine, forged, "--key", keys_of(me)[0])
        assert words in watch(service, status=1)
        assert len([*service.folder.glob("seen.json.*")]) == 2


@pytest.mark.parametrize("release", kept.RELEASES)
def test_an_earlier_releases_games_are_entered_and_exported(release, tmp_path):
    with upgraded(release, tmp_path, "serve") as old:
        service = old.service
        games = {record["header"]["game"] for record in kept.records_in(old.kept["answers"])}

        def entered():
            watch(service)
            return set(json.loads((tmp_path / "seen.json").read_text())["games"])

        eventually(lambda: games <= entered(), "the release's games")
        exports = {
            name: old.client(name).call("GET", "/me/export") for name in old.kept["accounts"]
        }
        files = [
            save(service, f"{n}.zip", e.content)
            for n, e in enumerate(exports.values())
            if e.is_success
        ]
        run(service, "verify", *files, "--key", keys_of(old.client())[0])
        exported = {name for file in files for name in zipfile.ZipFile(file).namelist()}
        assert {f"records/{id}.json" for id in games} <= exported
