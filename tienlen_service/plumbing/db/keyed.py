"""Plain SQL for the few statements that every move and every table runs, as the ORM takes longer
to build one than the database takes to run it.

PostgreSQL keeps the plans of these statements and of no others. They all go by a key, so one plan
suits every value, whereas a kept plan for "due before $1" reads the whole table.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, timedelta
from functools import cache
from typing import Any, Generic, TypeVar
from uuid import UUID

import msgspec
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.db.models.base import ModelState
from django.utils.duration import duration_microseconds

from tienlen_service.plumbing.db import kept, trips
from tienlen_service.plumbing.db.transactions import on_sqlite

M = TypeVar("M", bound=Model)

_Convert = Callable[[Any], Any]

# How to read and to write the kinds of field that a driver does not take as the model holds them.
_POSTGRESQL: dict[str, tuple[_Convert, _Convert]] = {
    "JSONField": (msgspec.json.decode, lambda value: msgspec.json.encode(value).decode())
}
_SQLITE = _POSTGRESQL | {
    "UUIDField": (UUID, lambda id: id.hex),
    "DateTimeField": (
        lambda moment: moment.replace(tzinfo=UTC),
        lambda moment: str(moment.astimezone(UTC).replace(tzinfo=None)),
    ),
    "DurationField": (lambda count: timedelta(microseconds=count), duration_microseconds),
}


def run(sql: str, *values: Any) -> kept.Rows:
    """Give a UUID as its `hex`, which both databases read."""
    return trips.make((sql, values))[0]


def new(model: type[M], columns: dict[str, Any]) -> M:
    """As unpickling fills a row, with no defaults: the constructor would take far longer."""
    row = model.__new__(model)
    row.__dict__ = columns
    row._state = state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    return row


def add(row: Model) -> None:
    """As `row.save(force_insert=True)`, but an id that the database gives is not read back."""
    sql, columns = _insert(type(row))
    trips.hold((sql, columns.values(row)))


def save(row: Model, *fields: str) -> None:
    """As `row.save(update_fields=fields)`."""
    sql, columns = _update(type(row), fields)
    trips.hold((sql, [*columns.values(row), getattr(row.pk, "hex", row.pk)]))


@cache
def _insert(model: type[M]) -> tuple[str, "Columns[M]"]:
    columns = Columns(model, but="id" if model._meta.auto_field else "")
    marks = ", ".join(["%s"] * columns.count)
    return f'INSERT INTO "{model._meta.db_table}" ({columns.each()}) VALUES ({marks})', columns


@cache
def _update(model: type[M], fields: tuple[str, ...]) -> tuple[str, "Columns[M]"]:
    columns = Columns(model, *fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns.each("{} = %s")} WHERE id = %s', columns


class Columns(Generic[M]):
    """Some of a model's columns, by default all, to write into a statement."""

    def __init__(self, model: type[M], *only: str, but: str = "") -> None:
        self._model = model
        fields = map(model._meta.get_field, only) if only else model._meta.concrete_fields
        self._fields: list[Any] = [field for field in fields if field.name != but]
        self._names = [field.attname for field in self._fields]
        kinds = [getattr(f, "target_field", f).get_internal_type() for f in self._fields]
        ways = _SQLITE if on_sqlite() else _POSTGRESQL
        self._converted: list[tuple[str, _Convert, _Convert]] = [
            (name, *ways[kind])
            for name, kind in zip(self._names, kinds, strict=True)
            if kind in ways
        ]
        self.count = len(self._fields)

    def each(self, pattern: str = "{}") -> str:
        return ", ".join(pattern.format(f'"{field.column}"') for field in self._fields)

    def read(self, stored: Sequence[Any]) -> M:
        """The model's other fields are deferred."""
        values = dict(zip(self._names, stored, strict=True))
        for name, read, _ in self._converted:
            if values[name] is not None:
                values[name] = read(values[name])
        return new(self._model, values)

    def values(self, row: M) -> list[Any]:
        held = vars(row)
        values = {name: held[name] for name in self._names}
        for name, _, write in self._converted:
            if values[name] is not None:
                values[name] = write(values[name])
        return [*values.values()]
