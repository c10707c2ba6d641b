"""The database as a whole: its file, its migrations, and who else has it open."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from tienlen_service.plumbing.db.transactions import on_sqlite

Migrations: TypeAlias = set[tuple[str, str]]
"""Each is an app's label and a name."""

_SECONDS_TO_LEAVE = 2


class Refused(Exception):
    """Its message tells the operator what to do instead."""


def file() -> Path:
    """On SQLite."""
    return Path(connection.settings_dict["NAME"])


def files() -> list[Path]:
    """Those that exist of SQLite's file and its logs."""
    named = (Path(f"{file()}{suffix}") for suffix in ("", "-wal", "-shm", "-journal"))
    return [path for path in named if path.exists()]


def exists() -> bool:
    """Without creating it, as connecting to SQLite would."""
    return (not on_sqlite() or file().exists()) and bool(applied())


def applied() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> Migrations:
    """Those of this release."""
    return set(MigrationLoader(None).disk_migrations)


def is_up_to_date() -> bool:
    return applied() == known()


def why_too_new(migrations: Migrations) -> str | None:
    if unknown := migrations - known():
        return (
            f"is from a newer release: this one lacks its migration {'.'.join(min(unknown))}. "
            "Install that release, or restore a backup from before the upgrade."
        )
    return None


def check_unused() -> None:
    if _is_file_open() if on_sqlite() else _has_other_sessions():
        raise Refused("The database is in use. Stop the service first.")


def _is_file_open() -> bool:
    connection.close()
    if not file().exists():
        return False
    try:
        # Leaving WAL mode folds the log into the file, and fails while anyone has it open.
        with closing(sqlite3.connect(file(), timeout=0)) as raw:
            raw.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.OperationalError:
        return True
    except sqlite3.DatabaseError:
        pass  # It is damaged, which is a good reason to restore.
    return False


def _has_other_sessions() -> bool:
    # PostgreSQL takes a moment to end the sessions of a service that has just stopped.
    give_up_at = time.monotonic() + _SECONDS_TO_LEAVE
    with connection.cursor() as cursor:
        while time.monotonic() < give_up_at:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
                "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
            )
            if not cursor.fetchall():
                return False
            time.sleep(0.1)
    return True
