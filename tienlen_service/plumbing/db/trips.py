"""Holds a transaction's writes back, to go to PostgreSQL with its next statement or its commit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from tienlen_service.plumbing.db import kept, writes
from tienlen_service.plumbing.db.kept import Rows, Statement

_held = ContextVar[list[Statement] | None]("held", default=None)


def make(*statements: Statement) -> list[Rows]:
    """One trip: any writes that are held, and then these. Gives the rows of each of these."""
    held = _held.get() or []
    sent, first = [*held, *statements], len(held)
    held.clear()
    run = partial(kept.execute, sent, connections[DEFAULT_DB_ALIAS])
    return writes.noting(run, *(sql for sql, _ in sent))[first:]


def hold(write: Statement) -> None:
    """If the write is refused, it may be a later statement of the transaction that raises."""
    if (held := _held.get()) is None:
        make(write)
    else:
        held.append(write)


def send_held(*then: Statement) -> None:
    if _held.get():
        make(*then)


@contextmanager
def holding() -> Iterator[None]:
    """Inside a transaction. Writes that are still held when the block ends are dropped."""
    outer = _held.set([])
    try:
        with connections[DEFAULT_DB_ALIAS].execute_wrapper(_after_those_held):
            yield
    finally:
        _held.reset(outer)


def _after_those_held(execute: Callable[..., Any], *query: Any) -> Any:
    send_held()
    return execute(*query)
