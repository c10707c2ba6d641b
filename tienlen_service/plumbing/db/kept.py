"""Statements whose plans are kept, run straight on the driver of Django's connection.

A cursor's layers, or a trip to PostgreSQL, take longer over a short statement than the database
does. So there are no cursors here, and several statements may make one trip.
"""

import sqlite3
import threading
from collections.abc import Sequence
from itertools import count
from typing import Any, TypeAlias

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg import generators, pq
from psycopg.abc import PQGen
from psycopg.adapt import PyFormat, Transformer
from psycopg.types.json import set_json_loads

Rows: TypeAlias = list[tuple[Any, ...]]
Statement: TypeAlias = tuple[str, Sequence[Any]]
"""SQL, and a value for each `%s` in it."""

_BEGIN: Statement = ("BEGIN", ())
_numbers = count()


class _Plan:
    def __init__(self, driver: psycopg.Connection[Any], sql: str) -> None:
        self.name = b"kept_%d" % next(_numbers)
        self._as_text, self._has_run = [PyFormat.TEXT] * sql.count("%s"), False
        context = driver.cursor()
        set_json_loads(lambda undecoded: undecoded, context)
        self._transformer = Transformer(context)
        numbered = sql % tuple(f"${number + 1}" for number in range(len(self._as_text)))
        _check(driver.pgconn.prepare(self.name, numbered.encode()), driver)

    def arguments(self, values: Sequence[Any]) -> tuple[bytes, Any, None, int]:
        given = self._transformer.dump_sequence(values, self._as_text)
        return self.name, given, None, pq.Format.BINARY

    def rows(self, result: pq.abc.PGresult) -> Rows:
        if not result.ntuples:
            return []
        self._transformer.set_pgresult(result, set_loaders=not self._has_run)
        self._has_run = True
        return self._transformer.load_rows(0, result.ntuples, tuple)


class _Plans(threading.local):
    driver: Any = None
    by_sql: dict[str, _Plan]

    def of(self, driver: psycopg.Connection[Any], sql: str) -> _Plan:
        if driver is not self.driver:
            self.driver, self.by_sql = driver, {}
        return self.by_sql.get(sql) or self.by_sql.setdefault(sql, _Plan(driver, sql))


_plans = _Plans()


def execute(statements: Sequence[Statement], connection: BaseDatabaseWrapper) -> list[Rows]:
    """In order, up to the first that fails. Each sees what was committed before it began.

    With the checks, errors and log of `connection.cursor()`. JSON comes back undecoded.
    """
    connection.validate_no_broken_transaction()
    if connection.connection is None:
        connection.ensure_connection()
    if connection.queries_logged:
        connection.queries_log.extend({"sql": sql, "time": "0"} for sql, _ in statements)
    with connection.wrap_database_errors:
        on_database = _on_sqlite if connection.vendor == "sqlite" else _on_postgresql
        return on_database(connection.connection, statements)


def _on_sqlite(driver: sqlite3.Connection, statements: Sequence[Statement]) -> list[Rows]:
    return [driver.execute(sql.replace("%s", "?"), values).fetchall() for sql, values in statements]


def _on_postgresql(driver: psycopg.Connection[Any], statements: Sequence[Statement]) -> list[Rows]:
    server, sent = driver.pgconn, statements
    # Django leaves BEGIN to psycopg, which sends it with the first statement.
    if server.transaction_status == pq.TransactionStatus.IDLE and not driver.autocommit:
        sent = [_BEGIN, *statements]
    plans = [_plans.of(driver, sql) for sql, _ in sent]
    calls = [plan.arguments(values) for plan, (_, values) in zip(plans, sent, strict=True)]
    if len(calls) == 1:
        # This hands the GIL to another thread once, and a pipeline several times.
        results = [server.exec_prepared(*calls[0])]
    else:
        results = driver.wait(_in_one_trip(server, calls))
    for result in results:
        _check(result, driver)
    rows = [plan.rows(result) for plan, result in zip(plans, results, strict=True)]
    return rows[-len(statements) :]


def _in_one_trip(server: pq.abc.PGconn, calls: Sequence[Any]) -> PQGen[list[pq.abc.PGresult]]:
    results: list[pq.abc.PGresult] = []
    try:
        server.enter_pipeline_mode()
        for call in calls:
            server.send_query_prepared(*call)
        server.pipeline_sync()
        yield from generators.send(server)
        for _ in calls:
            results += yield from generators.fetch_many(server)
        # The answer to `pipeline_sync`.
        yield from generators.fetch_many(server)
        server.exit_pipeline_mode()
    except BaseException:
        # With answers unread, the connection is of no more use.
        server.finish()
        raise
    return results


def _check(result: pq.abc.PGresult, driver: psycopg.Connection[Any]) -> None:
    if result.status not in (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.TUPLES_OK):
        state = result.error_field(pq.DiagnosticField.SQLSTATE)
        if state and not driver.closed:
            raise psycopg.errors.lookup(state.decode())(result.get_error_message())
        raise psycopg.OperationalError(result.get_error_message())
