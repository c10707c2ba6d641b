"""Lists, a page at a time, with signed cursors."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.core import signing
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from rest_framework import serializers

from tienlen_service.plumbing.db.keysets import key_of, rows_after
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import Input, Text
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid

M = TypeVar("M", bound=Model)
T = TypeVar("T")

NEWEST_FIRST = ("-created_at", "-id")


class PageQuery(Input):
    limit = serializers.IntegerField(min_value=1, max_value=200, default=50)
    cursor = Text(max_length=400, required=False, help_text="Taken from `next`.")


def page(
    request: HttpRequest,
    query: dict[str, Any],
    sources: Sequence[QuerySet[M]],
    order: Sequence[str],
    show: Callable[[list[M]], list[T]],
) -> Page[T]:
    """One page of the merged `sources`. `order` must be unique, and all in one direction."""
    limit = query["limit"]
    after = _read_cursor(request, query)
    # A route may have several orders, and a cursor suits only one.
    if after and len(after) != len(order):
        raise _bad_cursor()
    rows = rows_after(sources, order, after, limit + 1)
    last = [str(value) for value in key_of(rows[limit - 1], order)] if len(rows) > limit else None
    return Page(show(rows[:limit]), _link(request, last) if last else None)


def page_of_list(request: HttpRequest, query: dict[str, Any], items: list[T]) -> Page[T]:
    first = _read_cursor(request, query) or 0
    end = first + query["limit"]
    return Page(items[first:end], _link(request, end) if items[end:] else None)


def each(show: Callable[[M], T]) -> Callable[[list[M]], list[T]]:
    return lambda rows: [show(row) for row in rows]


def _signer(request: HttpRequest) -> signing.Signer:
    return signing.Signer(salt=f"cursor:{request.path_info}", sep=".")


def _read_cursor(request: HttpRequest, query: dict[str, Any]) -> Any:
    try:
        return _signer(request).unsign_object(query["cursor"]) if "cursor" in query else None
    except signing.BadSignature:
        raise _bad_cursor() from None


def _bad_cursor() -> Problem:
    return invalid("cursor", say("This cursor did not come from this list's `next`."))


def _link(request: HttpRequest, cursor: object) -> str:
    params = request.GET.copy()
    params["cursor"] = _signer(request).sign_object(cursor)
    return f"{site_of(request)}{request.path_info}?{params.urlencode()}"
