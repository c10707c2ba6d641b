"""Errors as RFC 9457 problem answers."""

import json
import logging
from http import HTTPStatus
from typing import Annotated, Any, NotRequired, TypedDict

from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from msgspec import Meta
from rest_framework.exceptions import MethodNotAllowed

from tienlen_service.plumbing.db import writes
from tienlen_service.plumbing.language import say

logger = logging.getLogger(__name__)

CONTENT_TYPE = "application/problem+json"

STATUSES = {
    "malformed": 400,
    "invalid": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not_seated": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "stale_version": 409,
    "stale_trick": 409,
    "not_open": 409,
    "not_started": 409,
    "not_finished": 409,
    "already_seated": 409,
    "insufficient_chips": 409,
    "games_unfinished": 409,
    "refill_unavailable": 409,
    "too_many_games": 409,
    "too_many_webhooks": 409,
    "too_large": 413,
    "idempotency_key_reused": 422,
    "throttled": 429,
    "server_error": 500,
    "unavailable": 503,
    "outcome_unknown": 504,
}
AGAINST_THE_RULES = 422
"""The status of the codes that are not listed above, which come from the rules engine."""


class Problem(Exception):
    def __init__(self, code: str, detail: str, *, retry_after: int = 0, **extra: Any) -> None:
        """`detail` comes from `say`, so it is already translated."""
        super().__init__(detail)
        self.code = code
        self.status = STATUSES.get(code, AGAINST_THE_RULES)
        self.detail = detail
        self.retry_after = retry_after
        self.extra = extra

    def within(self, field: str) -> "Problem":
        """An `invalid` problem that was raised for a part of the body, as one for the whole."""
        extra = {name: value for name, value in self.extra.items() if name != "errors"}
        faults = [fault | {"path": [field, *fault["path"]]} for fault in extra.pop("faults")]
        return invalid_input(faults, **extra)

    def response(self) -> HttpResponse:
        title = HTTPStatus(self.status).phrase
        body = {"status": self.status, "title": title, "code": self.code, "detail": self.detail}
        text = json.dumps(body | self.extra, ensure_ascii=False, separators=(",", ":"))
        # An echoed field name may hold a lone surrogate, which UTF-8 cannot.
        response = HttpResponse(text.encode(errors="replace"), CONTENT_TYPE, self.status)
        if self.retry_after:
            response["Retry-After"] = self.retry_after
        if self.status == 401:
            response["WWW-Authenticate"] = "Bearer"
        return response


def new_code(code: str, status: int) -> str:
    """Register an error code and its HTTP status, beside the service that raises it."""
    STATUSES[code] = status
    return code


class Fault(TypedDict):
    """One thing that is wrong with a request's input."""

    path: Annotated[list[str], Meta(description="The field, then any names and indexes within it.")]
    code: Annotated[
        str, Meta(description="Such as `required`, `blank`, `min_value` or just `invalid`.")
    ]
    detail: str
    limit: NotRequired[Annotated[float, Meta(description="The bound that the code names.")]]


def invalid_input(faults: list[Fault], **extra: Any) -> Problem:
    errors: dict[str, list[str]] = {}
    for fault in faults:
        field, *within = fault["path"]
        errors.setdefault(field, []).append(": ".join([*within, fault["detail"]]))
    summary = " ".join(f"{field}: {messages[0]}" for field, messages in list(errors.items())[:5])
    return Problem("invalid", summary, errors=errors, faults=faults, **extra)


def invalid(field: str | list[str], message: str, **extra: Any) -> Problem:
    """`field` is a name, or the path to a part of a field."""
    path = [field] if isinstance(field, str) else field
    return invalid_input([{"path": path, "code": "invalid", "detail": message}], **extra)


def not_found() -> Problem:
    return Problem("not_found", say("There is nothing here."))


def method_not_allowed() -> Problem:
    return Problem(
        "method_not_allowed", say("This route does not take that method. See the Allow header.")
    )


def too_large(limit: int) -> Problem:
    return Problem("too_large", say("The body is larger than {size} KiB.", size=limit // 1024))


def too_slow() -> Problem:
    return Problem("too_slow", say("The body took too long to arrive."))


def unavailable() -> Problem:
    return Problem(
        "unavailable",
        say("The service cannot reach its database just now. Try again in a moment."),
        retry_after=2,
    )


def busy() -> Problem:
    return Problem(
        "unavailable",
        say("The service is too busy just now, and did nothing. Try again in a moment."),
        retry_after=5,
    )


def disk_full() -> Problem:
    return Problem(
        "unavailable",
        say("The service's disk is full, so nothing was done. Try again later."),
        retry_after=10,
    )


def read_only() -> Problem:
    return Problem(
        "unavailable",
        say("The service's database is read-only just now, so nothing was done. Try again later."),
        retry_after=5,
    )


def outcome_unknown() -> Problem:
    return Problem(
        "outcome_unknown",
        say(
            "The database did not answer in time, so this may or may not have been done. "
            "Look, or send it again with the same Idempotency-Key."
        ),
        retry_after=2,
    )


def over_share(seconds: int) -> Problem:
    return Problem(
        "throttled",
        say(
            "Your calls have used more than their share of the server. "
            "Try again in {wait} seconds.",
            wait=seconds,
        ),
        retry_after=seconds,
        cause="share",
    )


def answer_exception(error: Exception, context: object = None) -> HttpResponse | None:
    """DRF's exception handler. None leaves the error to Django, which logs it and answers 500."""
    if isinstance(error, Problem):
        return error.response()
    if isinstance(error, MethodNotAllowed):
        return method_not_allowed().response()
    if isinstance(error, OperationalError | InterfaceError) or writes.was_read_only(error):
        logger.error("The database is unavailable: %s", error)
        return _after_failure(error).response()
    if isinstance(error, SuspiciousOperation | BadRequest | MultiPartParserError):
        return handler400(exception=error)
    return None


def _after_failure(error: Exception) -> Problem:
    if writes.may_have_happened():
        return outcome_unknown()
    if writes.was_read_only(error):
        return read_only()
    return disk_full() if writes.note_if_full(error) else unavailable()


def handler400(request: HttpRequest | None = None, exception: object = None) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(1 << 20).response()
    return Problem("malformed", say("The request cannot be read.")).response()


def handler500(request: HttpRequest) -> HttpResponse:
    return Problem(
        "server_error",
        say("Something went wrong on our side. The X-Request-ID header finds it in the log."),
    ).response()
