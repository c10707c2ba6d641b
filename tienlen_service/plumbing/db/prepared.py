"""The few statements that every move runs, with their SQL built once.

Building a query in the ORM costs several times what running it does. The SQL here still
follows the models, so a new field needs no change in this file.

PostgreSQL keeps the plans of these statements and of no others. They all go by a key, so one plan
suits every value, whereas a kept plan for "due before $1" reads the whole table.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class Select(Generic[M]):
    """Rows by one column's value, as `filter(by=value).select_related(join)` would give them.

    With `only`, the joined row's other fields are deferred.
    """

    def __init__(
        self,
        model: type[M],
        *,
        by: str,
        join: str = "",
        only: Sequence[str] = (),
        lock: bool = False,
    ) -> None:
        self._by, self._lock = _field(model, by), lock
        self._join: Any = _field(model, join) if join else None
        self._own = _Reader(model, ())
        self._joined = _Reader(self._join.related_model, only) if self._join else None

    def __call__(self, value: object) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        with _keeping_plans(connection) as cursor:
            cursor.execute(self._sql, [self._by.get_db_prep_value(value, connection)])
            found = cursor.fetchall()
        rows, width = [], len(self._own.fields)
        for values in found:
            rows.append(row := self._own.read(values[:width], connection))
            if self._joined and vars(row)[self._join.attname] is not None:
                self._join.set_cached_value(row, self._joined.read(values[width:], connection))
        return rows

    @cached_property
    def _sql(self) -> str:
        fields, source = self._own.fields, _table(self._own.model)
        if joined := self._joined:
            fields = [*fields, *joined.fields]
            keys = _qualified(self._join), _qualified(joined.model._meta.pk)
            source += f" LEFT JOIN {_table(joined.model)} ON {keys[0]} = {keys[1]}"
        can_lock = connections[DEFAULT_DB_ALIAS].features.has_select_for_no_key_update
        lock = " FOR NO KEY UPDATE" if self._lock and can_lock else ""
        columns = ", ".join(map(_qualified, fields))
        return f"SELECT {columns} FROM {source} WHERE {_qualified(self._by)} = %s{lock}"


class _Reader(Generic[M]):
    def __init__(self, model: type[M], only: Sequence[str]) -> None:
        self.model = model
        self.fields = [field for field in _columns(model) if not only or field.name in only]
        self._attributes = [field.attname for field in self.fields]

    def read(self, stored: Sequence[Any], connection: object) -> M:
        """Makes the row as unpickling would, which is several times quicker than `__init__`."""
        row, values = self.model.__new__(self.model), list(stored)
        for index, column, convert in self._converters:
            values[index] = convert(values[index], column, connection)
        vars(row).update(zip(self._attributes, values, strict=True))
        row._state = ModelState()
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        return row

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Callable[..., Any]]]:
        connection = connections[DEFAULT_DB_ALIAS]
        columns = [field.get_col(self.model._meta.db_table) for field in self.fields]
        return [
            (index, column, convert)
            for index, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]


def insert(row: Model) -> None:
    """The database numbers the row, and the number is not read back."""
    fields = [field for field in _columns(type(row)) if not field.primary_key]
    names, marks = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    _write(f"INSERT INTO {_table(type(row))} ({names}) VALUES ({marks})", row, fields)


def update(row: Model, fields: Sequence[Any]) -> None:
    key, changes = row._meta.pk, ", ".join(f'"{field.column}" = %s' for field in fields)
    _write(
        f'UPDATE {_table(type(row))} SET {changes} WHERE "{key.column}" = %s', row, [*fields, key]
    )


def _write(sql: str, row: Model, fields: Iterable[Any]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with _keeping_plans(connection) as cursor:
        cursor.execute(sql, values)


@contextmanager
def _keeping_plans(connection: Any) -> Iterator[CursorWrapper]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            yield cursor
            return
        # Django's cursor has no way to pass psycopg's `prepare=True`.
        driver = connection.connection
        driver.prepare_threshold = 0
        try:
            yield cursor
        finally:
            driver.prepare_threshold = None


def _columns(model: type[Model]) -> Sequence[Any]:
    return model._meta.concrete_fields


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _qualified(field: Any) -> str:
    return f'{_table(field.model)}."{field.column}"'
