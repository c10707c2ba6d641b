"""Transactions that behave alike on SQLite and PostgreSQL."""

import selectors
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from django.db.models import Model, QuerySet

from tienlen_service.plumbing.db import wal, writes

LOCK_SECONDS = 4

M = TypeVar("M", bound=Model)
T = TypeVar("T")

_last_writes = ContextVar[dict[Callable[[list[Any]], None], list[Any]] | None](
    "last_writes", default=None
)
"""None outside `writing`."""

# SQLite has one writer at a time, and those who wait for it poll with growing sleeps.
# Queueing a process's own writers here keeps the slowest of them quick.
_sqlite_writer = threading.RLock()
# To check one socket once, poll is cheaper than the default, epoll.
_Selector = getattr(selectors, "PollSelector", selectors.DefaultSelector)


@cache
def on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def writing() -> AbstractContextManager[None]:
    """A transaction that writes. Nested uses join the outer one, and fail with it."""
    return _transaction() if _last_writes.get() is None else transaction.atomic(savepoint=False)


def before_commit(write: Callable[[list[T]], None], item: T) -> None:
    """Have the transaction end with one call of `write`, for all the items given for it."""
    if (last_writes := _last_writes.get()) is not None:
        last_writes.setdefault(write, []).append(item)
    else:
        with writing():
            write([item])


@contextmanager
def _transaction() -> Iterator[None]:
    committing = False
    # An error undoes the writes for certain, unless it is a COMMIT that got no answer.
    with (
        writes.undone_by(lambda error: not committing or writes.was_refused(error)),
        _sqlite_turn() if on_sqlite() else nullcontext(),
        transaction.atomic(),
    ):
        outer = _last_writes.set({})
        try:
            yield
            for write, items in (_last_writes.get() or {}).items():
                write(items)
        finally:
            _last_writes.reset(outer)
        committing = True


@contextmanager
def _sqlite_turn() -> Iterator[None]:
    if not _sqlite_writer.acquire(timeout=LOCK_SECONDS):
        raise OperationalError("database is locked")
    try:
        yield
        if not connection.in_atomic_block:
            wal.checkpoint_if_long()
    finally:
        _sqlite_writer.release()


def set_timeouts(connection: Any, **_: object) -> None:
    """Short lock timeouts for a server's connections. Commands keep the longer defaults."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")
        else:
            cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
            # So that a process that is frozen or cut off does not keep its games locked.
            cursor.execute("SET idle_in_transaction_session_timeout = '10s'")


@contextmanager
def snapshot() -> Iterator[None]:
    """A read-only transaction that sees one consistent state, and blocks no writer."""
    if on_sqlite():
        sqlite = cast(Any, connection)
        sqlite.ensure_connection()
        mode, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = mode
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def lock_name(name: str) -> None:
    """Take an advisory lock until the transaction ends, for when there is no row to lock."""
    if not on_sqlite():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])


def try_lock_name(name: str) -> bool:
    """As `lock_name`, but False at once if another has it."""
    if on_sqlite():
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
        return bool(cursor.fetchone()[0])


def unlocked(rows: QuerySet[M]) -> QuerySet[M]:
    """These rows, less those that others have locked (SKIP LOCKED). Use it in a transaction."""
    free = rows.select_for_update(skip_locked=True, no_key=True)
    return rows.model._default_manager.filter(pk__in=free.values("pk"))


def is_read_only() -> bool:
    """Whether this thread's open connection is to a PostgreSQL that takes no writes.

    The server reports both settings unasked, so looking costs no round trip.
    """
    if on_sqlite() or connection.connection is None or connection.connection.closed:
        return False
    reported = connection.connection.info.parameter_status
    return "on" in (reported("default_transaction_read_only"), reported("in_hot_standby"))


def drop_dead_connection() -> None:
    """Close this thread's connection if it has failed, so that the next query opens a new one.

    A read-only one counts as failed: after a failover, only a new one reaches the new primary.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.errors_occurred:
        connection.close_if_unusable_or_obsolete()
    if connection.vendor == "sqlite" or connection.connection is None:
        return
    # An idle connection has something to read only if the server has hung up. Unlike
    # Django's health check, looking costs no round trip.
    with _Selector() as selector:
        selector.register(connection.connection.fileno(), selectors.EVENT_READ)
        if selector.select(0) or is_read_only():
            connection.close()
