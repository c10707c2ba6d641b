"""Copies of the embedded database."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.db import connection

from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.transactions import on_sqlite


class Refused(Exception):
    """Its message tells the operator what to do instead."""


def back_up(target: Path) -> None:
    source = _database()
    if target.exists():
        raise Refused(f"{target} already exists. Choose a new name.")
    _copy(source, target)


def restore(source: Path, *, replace: bool) -> Path | None:
    """With `replace`, where the database that was there has been kept."""
    target, kept = _database(), None
    _check_backup(source)
    # A log left by a crash counts too: SQLite would replay it onto the restored copy.
    if _files_of(target):
        if not replace:
            raise Refused(
                f"There is already a database, or its log, at {target}. Restore into another "
                "folder with --data, or stop the service and add --replace."
            )
        kept = _move_aside(target)
    _copy(source, target)
    return kept


def _database() -> Path:
    if not on_sqlite():
        raise Refused(
            "This is for the embedded database. For PostgreSQL use pg_dump and pg_restore."
        )
    return Path(connection.settings_dict["NAME"])


def _copy(source: Path, target: Path) -> None:
    """The copy has its name only once it is whole, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}-")
    os.close(handle)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(draft)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _check_backup(source: Path) -> None:
    if not source.is_file():
        raise Refused(f"There is no file {source}.")
    try:
        with closing(sqlite3.connect(source)) as backup:
            backup.execute("SELECT count(*) FROM games_game")
            (verdict,) = backup.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Refused(f"{source} is not a whole backup of this service: {verdict}.")


def _files_of(database: Path) -> list[Path]:
    files = (Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm", "-journal"))
    return [file for file in files if file.exists()]


def _move_aside(database: Path) -> Path:
    if database.exists():
        _check_unused(database)
    kept = database.with_name(f"{database.name}.replaced-{clock.now():%Y%m%dT%H%M%S.%f}")
    for file in _files_of(database):
        file.rename(f"{kept}{file.name.removeprefix(database.name)}")
    return kept


def _check_unused(database: Path) -> None:
    connection.close()
    try:
        # Leaving WAL mode folds the log into the file, and fails while anyone has it open.
        with closing(sqlite3.connect(database, timeout=0)) as old:
            old.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.OperationalError:
        raise Refused("The database is in use. Stop the service first.") from None
    except sqlite3.DatabaseError:
        pass  # It is damaged, which is a good reason to restore.
