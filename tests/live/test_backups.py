"""These always use the embedded database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.harness.services import serving

pytestmark = pytest.mark.servers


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

        assert "no database at" in service.run("audit", "--data", elsewhere).stderr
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
        assert "seeds of 1 players" in service.run("restore", tmp_path / "copy", "--replace").stdout
