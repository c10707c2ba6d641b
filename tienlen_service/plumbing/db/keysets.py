"""Keyset pagination: a batch costs the same however deep it is, and no row is skipped."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, Q, QuerySet

from tienlen_service.plumbing.db.transactions import snapshot

M = TypeVar("M", bound=Model)


def batches(sources: Sequence[QuerySet[M]], order: Sequence[str], size: int) -> Iterator[list[M]]:
    """All rows, a batch at a time, holding no cursor or transaction in between."""
    after = None
    while rows := rows_after(sources, order, after, size):
        after = key_of(rows[-1], order)
        yield rows


def rows_after(
    sources: Sequence[QuerySet[M]], order: Sequence[str], after: Sequence[Any] | None, limit: int
) -> list[M]:
    """Merging several sources here lets each use its own index, which an OR would not."""
    descending = order[0].startswith("-")
    beyond = Q()
    if after is not None:
        past = "lt" if descending else "gt"
        for name, value in reversed(list(zip(_names(order), after, strict=True))):
            further = Q(**{f"{name}__{past}": value})
            beyond = Q(**{f"{name}__{past}e": value}) & (further | beyond) if beyond else further
    # One snapshot, or a commit between two sources' queries could make the cursor skip a row.
    with snapshot() if len(sources) > 1 and not connection.in_atomic_block else nullcontext():
        rows = [row for source in sources for row in source.filter(beyond).order_by(*order)[:limit]]
    return sorted(rows, key=lambda row: key_of(row, order), reverse=descending)[:limit]


def _names(order: Sequence[str]) -> list[str]:
    return [name.lstrip("-") for name in order]


def key_of(row: Model, order: Sequence[str]) -> list[Any]:
    return [getattr(row, name) for name in _names(order)]
