"""Lists by keyset: a page costs the same however deep it is, and a cursor skips nothing."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from rest_framework import serializers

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
    signer = signing.Signer(salt=f"cursor:{request.path_info}", sep=".")
    try:
        after = signer.unsign_object(query["cursor"]) if "cursor" in query else None
    except signing.BadSignature:
        raise invalid(
            "cursor",
            "This cursor did not come from this list's `next`.",
            "Con trỏ này không phải lấy từ `next` của danh sách này.",
        ) from None
    limit = query["limit"]
    rows = rows_after(sources, order, after, limit + 1)
    following = None
    if len(rows) > limit:
        params = request.GET.copy()
        params["cursor"] = signer.sign_object([str(v) for v in _key(rows[limit - 1], order)])
        following = request.build_absolute_uri(f"{request.path_info}?{params.urlencode()}")
    return {"results": show(rows[:limit]), "next": following}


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
    found = chain.from_iterable(s.filter(beyond).order_by(*order)[:limit] for s in sources)
    rows = {row.pk: row for row in found}.values()
    return sorted(rows, key=lambda row: _key(row, order), reverse=descending)[:limit]


def _names(order: Sequence[str]) -> list[str]:
    return [name.lstrip("-") for name in order]


def _key(row: Model, order: Sequence[str]) -> list[Any]:
    return [getattr(row, name) for name in _names(order)]
