"""Statements whose plans are kept, run straight on the driver of Django's connection.

A cursor's layers take longer over a short statement than the database does. psycopg's also hand
the GIL to another thread several times a statement, where one blocking call of libpq does so once.
"""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeAlias

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg import pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.types.json import set_json_loads

Rows: TypeAlias = list[tuple[Any, ...]]
Statement: TypeAlias = Callable[[Sequence[Any]], Rows]

_DONE = (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.TUPLES_OK)
_numbers = count()


class _OnPostgresql:
    def __init__(self, driver: psycopg.Connection[Any], sql: str) -> None:
        self._driver, self._name = driver, b"kept_%d" % next(_numbers)
        self._as_text, self._has_run = [PyFormat.TEXT] * sql.count("%s"), False
        context = driver.cursor()
        set_json_loads(lambda undecoded: undecoded, context)
        self._transformer = Transformer(context)
        numbered = sql % tuple(f"${number + 1}" for number in range(len(self._as_text)))
        self._check(driver.pgconn.prepare(self._name, numbered.encode()))

    def __call__(self, values: Sequence[Any]) -> Rows:
        server, transformer = self._driver.pgconn, self._transformer
        # Django leaves BEGIN to psycopg, which sends it with the first statement.
        if server.transaction_status == pq.TransactionStatus.IDLE and not self._driver.autocommit:
            self._check(server.exec_(b"BEGIN"))
        given: Any = transformer.dump_sequence(values, self._as_text)
        self._check(result := server.exec_prepared(self._name, given, None, pq.Format.BINARY))
        if not result.ntuples:
            return []
        transformer.set_pgresult(result, set_loaders=not self._has_run)
        self._has_run = True
        return transformer.load_rows(0, result.ntuples, tuple)

    def _check(self, result: pq.abc.PGresult) -> None:
        if result.status not in _DONE:
            state = result.error_field(pq.DiagnosticField.SQLSTATE)
            if state and not self._driver.closed:
                raise psycopg.errors.lookup(state.decode())(result.get_error_message())
            raise psycopg.OperationalError(result.get_error_message())


def _on_sqlite(driver: sqlite3.Connection, sql: str) -> Statement:
    marked = sql.replace("%s", "?")
    return lambda values: driver.execute(marked, values).fetchall()


class _Statements(threading.local):
    driver: Any = None
    by_sql: dict[str, Statement]


_statements = _Statements()


def execute(sql: str, values: Sequence[Any], connection: BaseDatabaseWrapper) -> Rows:
    """With the checks, errors and log of `connection.cursor()`. JSON comes back undecoded."""
    connection.validate_no_broken_transaction()
    if connection.connection is None:
        connection.ensure_connection()
    if connection.queries_logged:
        connection.queries_log.append({"sql": sql, "time": "0"})
    if (driver := connection.connection) is not _statements.driver:
        _statements.driver, _statements.by_sql = driver, {}
    with connection.wrap_database_errors:
        if (statement := _statements.by_sql.get(sql)) is None:
            prepare = _on_sqlite if connection.vendor == "sqlite" else _OnPostgresql
            statement = _statements.by_sql[sql] = prepare(driver, sql)
        return statement(values)
