"""Declaring what one method of a view takes and gives. `Endpoint.run` acts on the declaration."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any

import msgspec
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema

from tienlen_service.plumbing import problems
from tienlen_service.plumbing.http.answers import Problem
from tienlen_service.plumbing.http.fields import Input

_ALWAYS = ("malformed", "invalid", "unauthenticated", "forbidden", "throttled", "unavailable")

schemas: dict[str, Any] = {}
"""The types that the operations name, for the OpenAPI document's components."""


@dataclass(frozen=True)
class operation:
    """A decorator. The method gets the URL's parts, and its input in `self.body` and `self.query`.

    It returns an instance of `answer`, a response of its own, or None for no body.
    """

    name: str
    scope: str | None
    """None for a public route."""
    answer: Any = None
    status: int = 200
    body: Any = None
    """An `Input`, or any other type for a body that the method reads itself, in `self.json`."""
    query: type[Input] | None = None
    refusals: Sequence[str] = ()
    stateless: bool = False
    """Whether a POST stores nothing, and so has no use for an idempotency key."""
    media_type: str = "application/json"
    example: Any = None
    other_answers: Sequence[tuple[int, Any]] = ()
    """The status and type of each other success, which the method gives with `respond`."""

    def __call__(self, method: Callable[..., object]) -> Callable[..., Any]:
        @wraps(method)
        def handle(view: Any, request: object, **url: Any) -> Any:
            return view.run(self, partial(method, view, **url))

        summary, _, rest = (inspect.getdoc(method) or "").partition("\n\n")
        access = f"Needs scope `{self.scope}`." if self.scope else "Needs no sign-in."
        parameters: list[Any] = [self.query] if self.query else []
        if method.__name__ == "post":
            about = "Makes a signed-in caller's retry safe: a repeat does nothing again."
            parameters.append(OpenApiParameter("Idempotency-Key", str, "header", description=about))
        security: list[Any] = [{"token": []}, {"session": []}, *([] if self.scope else [{}])]
        if self.scope in ("read", "play"):
            security.append({"app": [self.scope]})
        example = OpenApiExample("Example", self.example, request_only=True)
        body = (
            self.body
            if self.checks_body
            else self.body and {"application/json": _schema(self.body)}
        )
        return extend_schema(
            operation_id=self.name,
            summary=summary,
            description=f"{rest}\n\n{access}".strip(),
            request=body,
            responses=self._responses(writes=method.__name__ != "get"),
            parameters=parameters,
            auth=security,
            examples=[] if self.example is None else [example],
        )(handle)

    @property
    def checks_body(self) -> bool:
        return self.body is not None and issubclass(self.body, Input)

    def _responses(self, *, writes: bool) -> dict[Any, OpenApiResponse]:
        responses = {
            (status, self.media_type): OpenApiResponse(answer and _schema(answer), "Done.")
            for status, answer in ((self.status, self.answer), *self.other_answers)
        }
        if self.answer is bytes:
            # Generators of clients know a file only by the general type.
            file = OpenApiResponse({"type": "string", "format": "binary"}, "Done.")
            for media_type in (self.media_type, "application/octet-stream"):
                responses[self.status, media_type] = file
        with_body = ("too_slow", "too_large", "idempotency_key_reused") if self.body else ()
        writing = ("outcome_unknown",) if writes and not self.stateless else ()
        codes = defaultdict(list)
        for code in (*_ALWAYS, *with_body, *writing, *self.refusals):
            codes[problems.STATUSES.get(code, problems.AGAINST_THE_RULES)].append(f"`{code}`")
        for status, listed in sorted(codes.items()):
            responses[status, problems.CONTENT_TYPE] = OpenApiResponse(_PROBLEM, ", ".join(listed))
        return responses


def _schema(type: Any) -> dict[str, Any]:
    (schema,), named = msgspec.json.schema_components(
        [type], ref_template="#/components/schemas/{name}"
    )
    for name, component in named.items():
        if schemas.setdefault(name, component) != component:
            raise TypeError(f"two answers are called {name}")
    return schema


_PROBLEM = _schema(Problem)
