"""The few statements that every move runs, with their SQL built once.

Building a query in the ORM costs several times what running it does. The SQL here still
follows the models, so a new field needs no change in this file.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


class Select(Generic[M]):
    """Rows by one column's value, as `filter(by=value).select_related(join)` would give them."""

    def __init__(self, model: type[M], *, by: str, join: str = "", lock: bool = False) -> None:
        self._model, self._by, self._join, self._lock = model, _field(model, by), join, lock
        self._joined = _field(model, join).related_model if join else None

    def __call__(self, value: object) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [self._by.get_db_prep_value(value, connection)])
            found = cursor.fetchall()
        rows, width = [], len(_columns(self._model))
        for values in found:
            rows.append(row := _instance(self._model, values[:width]))
            if self._joined and values[width:].count(None) < len(values) - width:
                setattr(row, self._join, _instance(self._joined, values[width:]))
        return rows

    @cached_property
    def _sql(self) -> str:
        columns, source = [*map(_qualified, _columns(self._model))], _table(self._model)
        if joined := self._joined:
            columns += map(_qualified, _columns(joined))
            keys = _qualified(_field(self._model, self._join)), _qualified(joined._meta.pk)
            source += f" LEFT JOIN {_table(joined)} ON {keys[0]} = {keys[1]}"
        can_lock = connections[DEFAULT_DB_ALIAS].features.has_select_for_no_key_update
        lock = " FOR NO KEY UPDATE" if self._lock and can_lock else ""
        return f"SELECT {', '.join(columns)} FROM {source} WHERE {_qualified(self._by)} = %s{lock}"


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
    with connection.cursor() as cursor:
        cursor.execute(sql, values)


def _instance(model: type[M], stored: Sequence[Any]) -> M:
    values, connection = list(stored), connections[DEFAULT_DB_ALIAS]
    for index, column, convert in _converters(model):
        values[index] = convert(values[index], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, (), values)


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Callable[..., Any]]]:
    connection, converters = connections[DEFAULT_DB_ALIAS], []
    for index, field in enumerate(_columns(model)):
        column = field.get_col(model._meta.db_table)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(
            connection
        ):
            converters.append((index, column, convert))
    return converters


def _columns(model: type[Model]) -> Sequence[Any]:
    return model._meta.concrete_fields


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _qualified(field: Any) -> str:
    return f'{_table(field.model)}."{field.column}"'
