"""Puts an operation's declaration into the OpenAPI document."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers

from tienlen_service.plumbing import problems
from tienlen_service.plumbing.fields import Input, Output

F = TypeVar("F", bound=Callable[..., Any])

_ALWAYS = ("malformed", "invalid", "unauthenticated", "forbidden", "throttled", "unavailable")


class Operation(NamedTuple):
    name: str
    scope: str | None
    answer: Any
    status: int
    body: Any
    query: type[Input] | None
    refusals: Sequence[str]
    media_type: str
    example: Any


class Problem(Output):
    """An error, as RFC 9457 describes."""

    status = serializers.IntegerField()
    title = serializers.CharField()
    code = serializers.CharField(help_text="Stable: branch on this.")
    detail = serializers.CharField(help_text="For a player to read, by `Accept-Language`.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="With `invalid`: messages by field name.",
    )
    move = serializers.IntegerField(required=False, help_text="From the referee: which move.")


@cache
def page_of(item: type[Output]) -> type[Output]:
    fields = {"results": item(many=True), "next": serializers.CharField(allow_null=True)}
    return type(f"{item.__name__}Page", (Output,), {**fields, "__doc__": "A page of a list."})


def documented(op: Operation, handler: F) -> F:
    summary, _, rest = (inspect.getdoc(handler) or "").partition("\n\n")
    access = f"Needs scope `{op.scope}`." if op.scope else "Needs no sign-in."
    responses: dict[Any, Any] = {
        (op.status, op.media_type): OpenApiResponse(op.answer, description="Done.")
    }
    for status, codes in _codes_by_status(op).items():
        listed = ", ".join(f"`{code}`" for code in codes)
        responses[status, problems.CONTENT_TYPE] = OpenApiResponse(Problem, description=listed)
    parameters: list[Any] = [op.query] if op.query else []
    if handler.__name__ == "post":
        about = "Makes a signed-in caller's retry safe: a repeat does nothing again."
        parameters.append(OpenApiParameter("Idempotency-Key", str, "header", description=about))
    security: list[Any] = [{"token": []}, {"session": []}, *([] if op.scope else [{}])]
    example = OpenApiExample("Example", op.example, request_only=True)
    return extend_schema(
        operation_id=op.name,
        summary=summary,
        description=f"{rest}\n\n{access}".strip(),
        request=op.body,
        responses=responses,
        parameters=parameters,
        auth=security,
        examples=[] if op.example is None else [example],
    )(handler)


def _codes_by_status(op: Operation) -> dict[int, list[str]]:
    with_body = ("too_slow", "too_large", "idempotency_key_reused") if op.body else ()
    codes = defaultdict(list)
    for code in (*_ALWAYS, *with_body, *op.refusals):
        codes[problems.STATUSES.get(code, problems.AGAINST_THE_RULES)].append(code)
    return dict(sorted(codes.items()))
