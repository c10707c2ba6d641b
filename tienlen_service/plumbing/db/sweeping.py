"""Helpers for the sweep, which queues tasks for overdue rows in case the first ones were lost."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal

from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db import tasks
from tienlen_service.plumbing.db.transactions import writing

BATCH = 500
LONGEST_QUEUE = 100
LEASE = timedelta(seconds=10)
"""Published work is left alone this long, so a backlog is not published every second."""

sweeping = Signal()
"""Sent once a second, by any number of processes. Receivers do a bounded batch of work."""


def lease(task: str, rows: QuerySet[Any], *columns: str) -> list[tuple[Any, ...]]:
    """Claim overdue rows by moving their `due_at` on. Returns each one's key and `columns`."""
    now = clock.now()
    overdue = rows.filter(due_at__lte=now)
    # While a queue's worker is away, its work waits here instead of piling up in the broker.
    if not (overdue.exists() and tasks.has_room(task, LONGEST_QUEUE)):
        return []
    with writing():
        free = overdue.select_for_update(skip_locked=True, no_key=True).order_by("due_at")
        batch = list(free.values_list("pk", *columns)[:BATCH])
        rows.filter(pk__in=[row[0] for row in batch]).update(due_at=now + LEASE)
    return batch
