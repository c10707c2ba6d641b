"""The commands as an operator runs them. Each test says which database it uses."""

import os
import shutil
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import psycopg
import pytest

from tests.harness.clients import Client, play_together, seat_players
from tests.harness.processes import eventually
from tests.harness.servers import new_database, postgresql, program
from tests.harness.services import Service, serving
from tests.helpers import at
from tests.releases import kept

pytestmark = pytest.mark.servers

KEPT_KEY = "the key of the kept databases, which guards nothing"
NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9_x', '2030-01-01')"


def run(service, *command, status=0):
    ran = service.run(*command)
    assert ran.returncode == status, ran.stdout + ran.stderr
    assert "Traceback" not in ran.stderr, ran.stderr
    return ran.stdout + ran.stderr


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
def new_service(tmp_path):
    """Not started, and with a folder of its own."""
    made = []

    def make(**settings):
        (folder := tmp_path / f"machine{len(made)}").mkdir()
        made.append(Service(folder, **settings))
        return made[-1]

    yield make
    for service in made:
        service.stop()


def serve(service):
    service.start("serve", "serve")
    service.wait()
    return service


def test_a_backup_taken_during_play_restores_and_passes_the_audit(tmp_path):
    backup, elsewhere = tmp_path / "copy.sqlite3", tmp_path / "elsewhere"
    with serving() as service, ThreadPoolExecutor() as pool:
        me, enough = service.guest(), Event()

        def play():
            while not enough.is_set():
                me.play_out(me.post("/games", stake=1, bots=["easy"] * 3))

        me.play_out(me.post("/games", stake=1, bots=["easy"] * 3))
        playing = pool.submit(play)
        try:
            assert service.run("backup", backup).returncode == 0
            assert "found nothing wrong" in service.run("audit").stdout
            assert "already exists" in service.run("backup", backup).stderr
            assert "already a database" in service.run("restore", backup).stderr
            assert "in use" in service.run("restore", backup, "--replace").stderr
        finally:
            enough.set()
        playing.result()

        junk = tmp_path / "junk"
        junk.write_text("not a database")
        assert "not a whole backup" in service.run("restore", junk, "--data", elsewhere).stderr
        assert service.run("restore", backup, "--data", elsewhere).returncode == 0
        assert "found nothing wrong" in service.run("audit", "--data", elsewhere).stdout

        shown_since = {game["commitment"] for game in me.all("/games")}
        service.stop()
        assert "Restored" in service.run("restore", backup, "--replace").stdout
        assert len(list(service.folder.glob("data/*.replaced-*"))) == 1
        service.restart()
        assert me.get("/me")["next_commitment"] not in shown_since
        assert [me.play_out(game)["status"] for game in me.all("/games")][-1] == "finished"


def test_a_log_left_by_a_crash_is_not_replayed_onto_a_backup(tmp_path):
    with serving() as service:
        service.guest()
        service.run("backup", tmp_path / "copy").check_returncode()
        for _ in range(5):
            service.guest()
        service.parts["serve"].kill()
        (service.folder / "data/tienlen.sqlite3").unlink()

        assert "or its log" in service.run("restore", tmp_path / "copy").stderr
        assert "Players: 1." in service.run("restore", tmp_path / "copy", "--replace").stdout


def test_a_service_moves_to_postgresql_and_back_and_notices_copies_there(new_service, tmp_path):
    old = serve(new_service())
    players = [old.guest(), old.guest()]
    finished = play_together(players, seat_players(players, stake=5))
    players[0].post(at(finished, "/messages"), text="Chào\tnhé \\N")
    active = play_together(players, seat_players(players, stake=5), moves=3)
    paths = [at(finished, "/record"), at(finished, "/messages"), "/me/ledger", "/keys"]

    def answers(service):
        me = Client(service.url).use(players[0].token)
        return [kept.answer_to(me, path) for path in paths]

    before = answers(old)
    run(old, "backup", tmp_path / "first")
    old.stop()

    with postgresql() as server:
        # As on a managed server, where the service is no superuser.
        with psycopg.connect(server.url, autocommit=True) as connection:
            connection.execute("CREATE ROLE tienlen LOGIN CREATEDB")
        url = new_database(server.url.replace("postgres@", "tienlen@"))
        moved = new_service(DATABASE_URL=url)
        assert "Games in mid-play: 1." in run(moved, "restore", tmp_path / "first")
        assert answers(serve(moved)) == before
        seated = [Client(moved.url).use(player.token) for player in players]
        assert play_together(seated, active)["status"] == "finished"
        before = answers(moved)
        run(moved, "backup", tmp_path / "second")
        assert "in use" in run(moved, "restore", tmp_path / "first", "--replace", status=1)

        stray = new_service(DATABASE_URL=url)
        assert "SECRET_KEY is not set" in run(stray, "serve", "--port", 0, status=1)
        assert not [*stray.folder.iterdir()]

        def promised():
            return seated[0].get("/me")["next_commitment"]

        def dealt():
            answer = seated[0].call("POST", "/games", {"bots": ["easy"] * 3})
            return answer.is_success and answer.json()["commitment"]

        def restart_postgresql():
            server.process.stop(signal.SIGINT)
            server.wait()

        seed = promised()
        restart_postgresql()
        assert eventually(dealt) == seed

        seed = promised()
        (server.process.log.parent / "data/standby.signal").touch(0o666)
        restart_postgresql()
        with psycopg.connect(server.url, autocommit=True) as connection:
            connection.execute("SELECT pg_promote()")
        assert eventually(dealt) != seed

        seed = promised()
        moved.stop()
        dump = subprocess.check_output([program("pg_dump"), "-Fc", url])
        subprocess.run([program("pg_restore"), "--clean", "-d", url], input=dump, check=True)
        moved.restart()
        assert promised() != seed

        moved.stop()
        assert "that was there" in run(moved, "restore", tmp_path / "second", "--replace")
        run(moved, "audit")

    back = new_service()
    run(back, "restore", tmp_path / "second")
    assert answers(serve(back)) == before
    run(back, "audit")


def test_keys_change_only_by_rotate_keys_and_a_copied_folder_is_noticed(new_service, tmp_path):
    service = new_service()
    (data := service.folder / "data").mkdir(mode=0o755)
    serve(service)
    me, browser = service.guest(), service.anonymous()
    browser.http.get(f"{service.url}/admin/login/")
    browser.http.headers["X-CSRFToken"] = browser.http.cookies["csrftoken"]
    browser.post("/accounts", guest=True, session=True)
    seed = me.get("/me")["next_commitment"]
    assert "in use" in run(service, "rotate-keys", status=1)
    service.stop()

    generated = (data / "secret-key").read_text()
    assert "Sessions were kept" in run(service, "rotate-keys")
    assert (data / "secret-key").read_text() != generated
    service.env["SECRET_KEY"] = "the operator's own"
    assert "SECRET_KEY is not this database's" in run(service, "beat", status=1)
    run(service, "rotate-keys")
    service.env["SECRET_KEY"] = "and another"
    assert "--lost" in run(service, "rotate-keys", status=1)
    service.env["TIENLEN_OLD_SECRET_KEY"] = "the operator's own"
    run(service, "rotate-keys")
    service.restart()
    assert (browser.call("GET", "/me").status_code, me.get("/me")["next_commitment"]) == (200, seed)

    service.stop()
    shutil.copytree(data.rename(tmp_path / "original"), data)
    service.restart()
    assert me.get("/me")["next_commitment"] != seed
    run(service, "dumpdata", "-o", data / "dump.json")
    assert not [file for file in data.iterdir() if file.stat().st_mode & 0o077]

    del service.env["SECRET_KEY"]
    assert "SECRET_KEY is not set" in run(service, "seal", status=1)
    assert "also need the service's SECRET_KEY" in run(service, "backup", tmp_path / "backup")


@pytest.mark.parametrize("release", kept.RELEASES)
def test_an_earlier_releases_backup_is_restored_and_its_key_asked_for(
    release, new_service, tmp_path
):
    (backup := tmp_path / "backup").write_bytes(kept.read(release, "sqlite.db.xz"))
    service = new_service()
    (data := service.folder / "data").mkdir()
    if os.geteuid() == 0:
        os.chown(data, 65534, 65534)
    assert "still needs a key. SECRET_KEY is not set" in run(service, "restore", backup)
    assert {file.stat().st_uid for file in data.iterdir()} == {data.stat().st_uid}
    assert "SECRET_KEY is not set" in run(service, "serve", "--port", 0, status=1)
    assert not (data / "secret-key").exists()
    assert "every session ends" in run(service, "rotate-keys", "--lost")
    run(service, "audit")


def test_the_first_releases_backup_is_restored_into_postgresql(new_service, tmp_path):
    (backup := tmp_path / "backup").write_bytes(kept.read("1.0.0", "sqlite.db.xz"))
    ((games,),) = sql(backup, "SELECT count(*) FROM games_game")
    with postgresql() as server:
        service = new_service(DATABASE_URL=server.url, SECRET_KEY=KEPT_KEY)
        assert "Entries in the log" in run(service, "restore", backup)
        assert f"The audit of {games} games" in run(service, "audit")


def test_a_restore_that_is_cut_short_still_leads_to_new_seeds(new_service, tmp_path):
    (backup := tmp_path / "backup").write_bytes(kept.read("1.1.0", "sqlite.db.xz"))
    service = new_service(SECRET_KEY=KEPT_KEY)
    script = (
        "from pathlib import Path; from django.core.management import call_command; "
        "from games.backups.services import copies, restoring; "
        f"restoring.restore(Path('{backup}'), replace=False); call_command('migrate'); "
        "print('a copy:', copies.is_copy())"
    )
    assert "a copy: True" in run(service, "shell", "-c", script)


def test_an_upgrade_is_backed_up_first_and_a_newer_database_is_refused(new_service, tmp_path):
    service = new_service(SECRET_KEY=KEPT_KEY)
    (data := service.folder / "data").mkdir()
    (database := data / "tienlen.sqlite3").write_bytes(kept.read("1.0.0", "sqlite.db.xz"))
    # The kept webhooks name a port that may be anyone's by now.
    sql(database, "UPDATE accounts_webhook SET url = 'http://127.0.0.1:1'")
    migrations = sql(database, "SELECT * FROM django_migrations")
    serve(service).stop()
    (backup,) = data.glob("backups/*")
    assert sql(backup, "SELECT * FROM django_migrations") == migrations
    assert database.stat().st_mode & 0o077 == 0

    sql(database, NEWER)
    for command in (("serve", "--port", 0), ["worker"], ["migrate"]):
        assert "from a newer release" in run(service, *command, status=1)

    (daily := tmp_path / "daily").mkdir()
    earlier = [daily / f"tienlen-{year}0101T000000Z.backup" for year in (2001, 2002)]
    for file in (*earlier, daily / "notes"):
        file.touch()
    run(service, "backup", daily, "--keep", 2)
    _, second, newest = sorted(daily.iterdir())
    assert second == earlier[1]
    assert "from a newer release" in run(service, "restore", newest, "--replace", status=1)
    assert not [*data.glob("*.replaced-*")]


@pytest.mark.parametrize("command", [["createsuperuser"], ["migrate"], ["backup", "x"], ["web"]])
def test_a_command_in_another_directory_makes_no_data_folder(new_service, command):
    service = new_service()
    del service.env["TIENLEN_DATA"]
    assert "no database at" in run(service, *command, status=1)
    assert not [*service.folder.iterdir()]
