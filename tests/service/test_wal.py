"""SQLite's log stays short, and is never checkpointed while another connection could write."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import wal
from tienlen_service.plumbing.db.transactions import on_sqlite, writing

pytestmark = pytest.mark.skipif(not on_sqlite(), reason="only SQLite has this log")


def write_a_megabyte(number):
    with writing():
        Session.objects.create(pk=number, session_data="x" * (1 << 20), expire_date=clock.now())
    return Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size


def test_the_log_stays_short_with_no_automatic_checkpoint(new_client):
    sizes = [write_a_megabyte(number) for number in range(16)]
    assert connection.connection.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
    assert max(sizes[4:]) < wal.LONGEST + (2 << 20)


def test_nobody_can_write_during_a_checkpoint(new_client, monkeypatch):
    connect, refusals = sqlite3.connect, []

    class Watched(sqlite3.Connection):
        def execute(self, sql):
            if "wal_checkpoint" in sql:
                with closing(connect(connection.settings_dict["NAME"], timeout=0)) as other:
                    with pytest.raises(sqlite3.OperationalError, match="locked") as refusal:
                        other.execute("BEGIN IMMEDIATE")
                    refusals.append(refusal)
            return super().execute(sql)

    connection.ensure_connection()
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Watched))
    for number in range(6):
        write_a_megabyte(number)
    assert refusals
