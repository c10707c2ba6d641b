"""Tracks whether a request may have written anything, in case the database then fails.

If it cannot have, the answer is 503 and a retry is safe. Otherwise it is 504, `outcome_unknown`.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import Error, connection

FULL_FOR_SECONDS = 10
_WRITES = ("INSERT", "UPDATE", "DELETE", "WITH")

T = TypeVar("T")

_written = ContextVar[bool | None]("written", default=None)
"""None outside `watched`."""
_full_until = 0.0


@contextmanager
def watched() -> Iterator[None]:
    """Track the writes of one request."""
    outer = _written.set(False)
    try:
        with connection.execute_wrapper(_noting_a_query):
            yield
    finally:
        _written.reset(outer)


def may_have_happened() -> bool:
    return bool(_written.get())


@contextmanager
def undone_by(is_undoing: Callable[[BaseException], bool]) -> Iterator[None]:
    """Forget the block's writes if it raises an error that is known to undo them."""
    before = _written.get()
    try:
        yield
    except BaseException as error:
        if is_undoing(error):
            _written.set(before)
        raise


@contextmanager
def incidental() -> Iterator[None]:
    """For bookkeeping that the caller did not ask for, outside any transaction.

    It does not count among the request's writes, and a read-only database does not fail a read.
    """
    before = _written.get()
    try:
        yield
    except Error as error:
        if not was_read_only(error):
            raise
    finally:
        _written.set(before)


def was_refused(error: BaseException) -> bool:
    """Whether the database itself said no, for lack of room, of a lock or of the right to write."""
    code = _code(error)
    conflict = code.startswith(("SQLITE_BUSY", "55P03", "23", "40"))
    return conflict or _is_full(code) or was_read_only(error)


def was_read_only(error: BaseException) -> bool:
    return _code(error).startswith(("SQLITE_READONLY", "25006"))


def note_if_full(error: BaseException) -> bool:
    global _full_until
    if full := _is_full(_code(error)):
        _full_until = time.monotonic() + FULL_FOR_SECONDS
    return full


def lately_full() -> bool:
    return time.monotonic() < _full_until


def _noting_a_query(execute: Callable[..., T], sql: str, *rest: Any) -> T:
    """An `execute_wrapper` that counts a write as made, unless the database refuses it."""
    if _written.get() or not sql.startswith(_WRITES):
        return execute(sql, *rest)
    with undone_by(was_refused):
        _written.set(True)
        return execute(sql, *rest)


def _is_full(code: str) -> bool:
    return code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100")


def _code(error: BaseException) -> str:
    cause = error.__cause__ if isinstance(error, Error) else None
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "")
    return getattr(cause, "sqlstate", None) or ""
