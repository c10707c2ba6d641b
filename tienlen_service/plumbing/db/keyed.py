"""Plain SQL for the few statements that every move runs, as the ORM takes longer to build one
than the database takes to run it.

PostgreSQL keeps the plans of these statements and of no others. They all go by a key, so one plan
suits every value, whereas a kept plan for "due before $1" reads the whole table.
"""

import threading
from collections.abc import Callable, Sequence
from datetime import UTC, timedelta
from typing import Any, Generic, TypeVar
from uuid import UUID

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

from tienlen_service.plumbing.db.transactions import on_sqlite

M = TypeVar("M", bound=Model)

# For the kinds of field that a driver does not give as the model holds them.
_FROM_POSTGRESQL: dict[str, Callable[[Any], Any]] = {"JSONField": msgspec.json.decode}
_FROM_SQLITE = _FROM_POSTGRESQL | {
    "UUIDField": UUID,
    "DateTimeField": lambda moment: moment.replace(tzinfo=UTC),
    "DurationField": lambda count: timedelta(microseconds=count),
}


class _Kept(threading.local):
    """A cursor for each statement, as psycopg's remembers how to convert its values."""

    driver: Any = None
    cursors: dict[str, CursorWrapper]

    def cursor(self, connection: BaseDatabaseWrapper, sql: str) -> CursorWrapper:
        if connection.connection is None or connection.queries_logged:
            return connection.cursor()
        if connection.connection is not self.driver:
            self.driver, self.cursors = connection.connection, {}
        if sql not in self.cursors:
            self.cursors[sql] = connection.cursor()
        return self.cursors[sql]


_kept = _Kept()


def run(sql: str, *values: object) -> list[Sequence[Any]]:
    """Give a UUID as its `hex`, which both databases read."""
    connection = connections[DEFAULT_DB_ALIAS]
    cursor = _kept.cursor(connection, sql)
    if on_sqlite():
        return list(cursor.execute(sql, values).fetchall())
    # Django's cursor has no way to pass psycopg's `prepare=True`.
    driver = connection.connection
    driver.prepare_threshold = 0
    try:
        cursor.execute(sql, values)
    finally:
        driver.prepare_threshold = None
    return list(cursor.fetchall()) if sql.startswith("SELECT") else []


class Columns(Generic[M]):
    """Some of a model's columns, by default all, to write into a statement."""

    def __init__(self, model: type[M], only: str = "", *, but: str = "") -> None:
        self._model = model
        self._fields: list[Any] = [
            field
            for field in model._meta.concrete_fields
            if field.name != but and (not only or field.name in only.split())
        ]
        self._names = [field.attname for field in self._fields]
        kinds = [getattr(f, "target_field", f).get_internal_type() for f in self._fields]
        readers = _FROM_SQLITE if on_sqlite() else _FROM_POSTGRESQL
        self._readers = [(at, readers[kind]) for at, kind in enumerate(kinds) if kind in readers]
        self.count = len(self._fields)
        self.marks = ", ".join(["%s"] * self.count)

    def each(self, pattern: str = "{}") -> str:
        return ", ".join(pattern.format(f'"{field.column}"') for field in self._fields)

    def read(self, stored: Sequence[Any]) -> M:
        """The model's other fields are deferred."""
        values = list(stored)
        for at, read in self._readers:
            if values[at] is not None:
                values[at] = read(values[at])
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    def values(self, row: M) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        return [f.get_db_prep_save(getattr(row, f.attname), connection) for f in self._fields]
