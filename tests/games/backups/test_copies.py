"""A database that turns out to be a copy while the service runs."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from games.backups.models import Home
from games.backups.services import copies, database
from tests.helpers import at, refused

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite's files")


def test_nothing_is_dealt_until_the_sweep_has_renewed_the_seeds(lan, minh, worker):
    table, promised = lan.post("/games", players=2, stake=1), minh.get("/me")["next_commitment"]
    worker.sweep()
    assert lan.look(table)["commitment"] == table["commitment"]

    Home.objects.update(mark="somewhere else")
    assert refused(minh.call("POST", at(table, "/join"), {})) == (503, "unavailable")
    assert refused(minh.call("POST", "/games", {"bots": ["easy"] * 3})) == (503, "unavailable")
    worker.sweep()
    renewed = lan.look(table)["commitment"]
    worker.sweep()
    assert minh.post(at(table, "/join"))["commitment"] == renewed != table["commitment"]
    assert minh.get("/me")["next_commitment"] != promised


@on_sqlite
def test_an_older_copy_written_over_the_file_is_noticed(lan, tmp_path):
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        connection.connection.backup(copy)
        lan.post("/games", bots=["easy"] * 3)
        assert not copies.is_copy()
        copy.backup(connection.connection)
    assert copies.is_copy()


@on_sqlite
def test_a_folder_copied_over_itself_with_its_times_is_noticed(lan, tmp_path):
    home = Path(f"{database.file()}.home")
    shutil.copy2(shutil.copy2(home, tmp_path), home)
    assert copies.is_copy()
