"""The service's time, which is UTC to the millisecond wherever it is stored or shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import overload

from django.utils import timezone

_stopped_at = ContextVar[datetime | None]("stopped_at", default=None)


def now() -> datetime:
    moment = _stopped_at.get() or timezone.now()
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


@contextmanager
def stopped_at(moment: datetime) -> Iterator[None]:
    """Freeze `now` at this moment, within this block and thread."""
    outer = _stopped_at.set(moment)
    try:
        yield
    finally:
        _stopped_at.reset(outer)


@overload
def rfc3339(moment: datetime) -> str: ...
@overload
def rfc3339(moment: datetime | None) -> str | None: ...
def rfc3339(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
