"""The backup file, whichever database it came from or goes to.

It is a SQLite file with the database's tables, holding values as Django stores them in SQLite.
Its `django_migrations` says which release's tables those are. One more table holds the generated
key; earlier releases' backups lack it.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db import connection

from games.backups.services.database import Migrations, Refused
from tienlen_service.plumbing.db.transactions import on_sqlite, snapshot

_KEYS = "tienlen_backup"
_ROWS_A_FETCH = 500
_MICROSECOND = timedelta(microseconds=1)
_AS_IN_SQLITE: dict[type, Callable[[Any], object]] = {
    UUID: lambda value: value.hex,
    datetime: lambda value: str(value.astimezone(UTC).replace(tzinfo=None)),
    timedelta: lambda value: value // _MICROSECOND,
    date: str,
    time: str,
    Decimal: str,
}


def write(file: Path, secret_key: str) -> None:
    """The database as it is at one moment, into an empty file."""
    connection.ensure_connection()
    with closing(sqlite3.connect(file)) as backup:
        if on_sqlite():
            connection.connection.backup(backup)
            backup.execute("PRAGMA journal_mode=DELETE")
        backup.execute("PRAGMA secure_delete=ON")
        backup.execute(f"DROP TABLE IF EXISTS {_KEYS}")
        # AUTOINCREMENT makes SQLite create `sqlite_sequence`, where each table's last id goes.
        backup.execute(f"CREATE TABLE {_KEYS} (id INTEGER PRIMARY KEY AUTOINCREMENT, secret_key)")
        with backup:
            backup.execute(f"INSERT INTO {_KEYS} (secret_key) VALUES (?)", [secret_key])
            if not on_sqlite():
                with snapshot():
                    for table in connection.introspection.table_names():
                        _dump(table, backup)


def _dump(table: str, backup: sqlite3.Connection) -> None:
    with connection.connection.cursor(name="backup") as rows:
        rows.itersize = _ROWS_A_FETCH
        rows.execute(f"SELECT * FROM {_quoted([table])}")
        columns = [column.name for column in rows.description]
        backup.execute(f"CREATE TABLE {_quoted([table])} ({_quoted(columns)})")
        backup.executemany(_insert(table, columns), ([*map(_as_in_sqlite, row)] for row in rows))
    with connection.cursor() as cursor:
        for sequence in connection.introspection.get_sequences(cursor, table):
            cursor.execute(f"SELECT last_value FROM {_quoted([sequence['name']])}")
            backup.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, *cursor.fetchone()])


def _as_in_sqlite(value: object) -> object:
    convert = _AS_IN_SQLITE.get(type(value))
    return convert(value) if convert else value


@contextmanager
def opened(file: Path) -> Iterator["Archive"]:
    if not file.is_file():
        raise Refused(f"There is no file {file}.")
    # For its error, which says more than SQLite's.
    file.open("rb").close()
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as backup:
        try:
            backup.execute("SELECT 1 FROM games_game, django_migrations LIMIT 1").fetchall()
            (verdict,) = backup.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            raise Refused(f"{file} is not a whole backup of this service: {verdict}.")
        yield Archive(backup)


class Archive:
    def __init__(self, backup: sqlite3.Connection) -> None:
        self._backup = backup

    @property
    def migrations(self) -> Migrations:
        return set(self._backup.execute("SELECT app, name FROM django_migrations"))

    @property
    def secret_key(self) -> str:
        """Empty unless the service had generated it."""
        if not self._backup.execute(f"PRAGMA table_info({_KEYS})").fetchall():
            return ""
        return str(self._backup.execute(f"SELECT secret_key FROM {_KEYS}").fetchone()[0])

    def load(self, tables: list[str]) -> None:
        """In a transaction, into tables that the backup's own migrations have just made."""
        # Ids go on from the last that was given out, even if its row has been deleted.
        last_ids = dict(self._backup.execute("SELECT name, seq FROM sqlite_sequence"))
        load = self._load_into_sqlite if on_sqlite() else self._load_into_postgresql
        # This also defers the foreign keys again, which a migration may have made immediate.
        connection.check_constraints()
        with connection.cursor() as cursor:
            for table in tables:
                cursor.execute(f"DELETE FROM {_quoted([table])}")
        for table in tables:
            load(table, last_ids.get(table))
        connection.check_constraints()

    def _load_into_sqlite(self, table: str, last_id: int | None) -> None:
        target = connection.connection
        columns = [row[1] for row in target.execute(f"PRAGMA table_info({_quoted([table])})")]
        target.executemany(_insert(table, columns), self._rows(table, columns))
        if last_id:
            target.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
            target.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_id])

    def _load_into_postgresql(self, table: str, last_id: int | None) -> None:
        with connection.connection.cursor() as cursor:
            cursor.execute(f"SELECT * FROM {_quoted([table])} LIMIT 0")
            columns = [column.name for column in cursor.description]
            is_span = [column.type_display == "interval" for column in cursor.description]
            with cursor.copy(f"COPY {_quoted([table])} FROM STDIN") as copy:
                for row in self._rows(table, columns):
                    copy.write_row(
                        [
                            value * _MICROSECOND if span and value is not None else value
                            for value, span in zip(row, is_span, strict=True)
                        ]
                    )
        with connection.cursor() as cursor:
            for sequence in connection.introspection.get_sequences(cursor, table):
                if last_id:
                    cursor.execute("SELECT setval(%s, %s)", [sequence["name"], last_id])

    def _rows(self, table: str, columns: list[str]) -> sqlite3.Cursor:
        # With its table's name, as SQLite would take a missing column's for a string.
        named = ", ".join(f"{_quoted([table])}.{_quoted([column])}" for column in columns)
        return self._backup.execute(f"SELECT {named} FROM {_quoted([table])}")


def _insert(table: str, columns: list[str]) -> str:
    marks = ", ".join("?" * len(columns))
    return f"INSERT INTO {_quoted([table])} ({_quoted(columns)}) VALUES ({marks})"


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))
