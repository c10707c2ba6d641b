"""Lists by keyset: a page costs the same however deep it is, and a cursor skips nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any, TypeVar

from django.core import signing
from django.db import connection
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from rest_framework import serializers

from tienlen_service.plumbing.database import snapshot
from tienlen_service.plumbing.fields import Input, Text
from tienlen_service.plumbing.problems import invalid

M = TypeVar("M", bound=Model)

NEWEST_FIRST = ("-created_at", "-id")


class PageQuery(Input):
    limit = serializers.IntegerField(min_value=1, max_value=200, default=50)
    cursor = Text(max_length=400, required=False, help_text="Taken from `next`.")


def page(
    request: HttpRequest,
    query: dict[str, Any],
    sources: Sequence[QuerySet[M]],
    order: Sequence[str],
    show: Callable[[list[M]], list[Any]],
) -> dict[str, Any]:
    """One page of the merged `sources`. `order` must be unique, and all in one direction."""
    limit = query["limit"]
    rows = rows_after(sources, order, _read_cursor(request, query), limit + 1)
    last = [str(value) for value in _key(rows[limit - 1], order)] if len(rows) > limit else None
    return {"results": show(rows[:limit]), "next": last and _link(request, last)}


def page_of_list(request: HttpRequest, query: dict[str, Any], items: list[Any]) -> dict[str, Any]:
    first = _read_cursor(request, query) or 0
    end = first + query["limit"]
    return {"results": items[first:end], "next": _link(request, end) if items[end:] else None}


def each(show: Callable[[M], Any]) -> Callable[[list[M]], list[Any]]:
    return lambda rows: [show(row) for row in rows]


def batches(sources: Sequence[QuerySet[M]], order: Sequence[str], size: int) -> Iterator[list[M]]:
    """All rows, a batch at a time, holding no cursor or transaction in between."""
    after = None
    while rows := rows_after(sources, order, after, size):
        after = _key(rows[-1], order)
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
    # With several, a commit between two of the queries would make the cursor skip a row.
    with snapshot() if len(sources) > 1 and not connection.in_atomic_block else nullcontext():
        rows = [row for source in sources for row in source.filter(beyond).order_by(*order)[:limit]]
    return sorted(rows, key=lambda row: _key(row, order), reverse=descending)[:limit]


def _signer(request: HttpRequest) -> signing.Signer:
    return signing.Signer(salt=f"cursor:{request.path_info}", sep=".")


def _read_cursor(request: HttpRequest, query: dict[str, Any]) -> Any:
    try:
        return _signer(request).unsign_object(query["cursor"]) if "cursor" in query else None
    except signing.BadSignature:
        raise invalid(
            "cursor",
            "This cursor did not come from this list's `next`.",
            "Con trỏ này không phải lấy từ `next` của danh sách này.",
        ) from None


def _link(request: HttpRequest, cursor: object) -> str:
    params = request.GET.copy()
    params["cursor"] = _signer(request).sign_object(cursor)
    return request.build_absolute_uri(f"{request.path_info}?{params.urlencode()}")


def _names(order: Sequence[str]) -> list[str]:
    return [name.lstrip("-") for name in order]


def _key(row: Model, order: Sequence[str]) -> list[Any]:
    return [getattr(row, name) for name in _names(order)]
