"""Errors as RFC 9457 problem answers."""

import json
import logging
from http import HTTPStatus
from typing import Any

from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from rest_framework.exceptions import MethodNotAllowed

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
}
AGAINST_THE_RULES = 422
"""The status of the codes that are not listed above, which come from the rules engine."""


class Problem(Exception):
    def __init__(self, code: str, en: str, vi: str, *, retry_after: int = 0, **extra: Any) -> None:
        super().__init__(en)
        self.code = code
        self.status = STATUSES.get(code, AGAINST_THE_RULES)
        self.detail = say(en, vi)
        self.retry_after = retry_after
        self.extra = extra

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


def invalid_fields(errors: dict[str, list[str]]) -> Problem:
    summary = " ".join(f"{field}: {messages[0]}" for field, messages in list(errors.items())[:5])
    return Problem("invalid", summary, summary, errors=errors)


def invalid(field: str, en: str, vi: str) -> Problem:
    return invalid_fields({field: [say(en, vi)]})


def not_found() -> Problem:
    return Problem("not_found", "There is nothing here.", "Không tìm thấy.")


def method_not_allowed() -> Problem:
    return Problem(
        "method_not_allowed",
        "This route does not take that method. See the Allow header.",
        "Đường dẫn này không nhận phương thức đó. Hãy xem header Allow.",
    )


def too_large(limit: int) -> Problem:
    return Problem(
        "too_large",
        f"The body is larger than {limit // 1024} KiB.",
        f"Nội dung gửi lên lớn hơn {limit // 1024} KiB.",
    )


def too_slow() -> Problem:
    return Problem("too_slow", "The body took too long to arrive.", "Nội dung gửi lên quá chậm.")


def unavailable() -> Problem:
    return Problem(
        "unavailable",
        "The service cannot reach its database just now. Try again in a moment.",
        "Dịch vụ tạm thời không kết nối được cơ sở dữ liệu. Hãy thử lại sau giây lát.",
        retry_after=2,
    )


def unreadable_request() -> Problem:
    return Problem("malformed", "The request cannot be read.", "Không đọc được yêu cầu.")


def answer_exception(error: Exception, context: object = None) -> HttpResponse | None:
    """DRF's exception handler. None leaves the error to Django, which logs it and answers 500."""
    if isinstance(error, Problem):
        return error.response()
    if isinstance(error, MethodNotAllowed):
        return method_not_allowed().response()
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database is unavailable: %s", error)
        return unavailable().response()
    if isinstance(error, SuspiciousOperation | BadRequest | MultiPartParserError):
        return handler400(exception=error)
    return None


def handler400(request: HttpRequest | None = None, exception: object = None) -> HttpResponse:
    too_big = isinstance(exception, RequestDataTooBig)
    return (too_large(1 << 20) if too_big else unreadable_request()).response()


def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    return not_found().response()


def handler500(request: HttpRequest) -> HttpResponse:
    return Problem(
        "server_error",
        "Something went wrong on our side. The X-Request-ID header finds it in the log.",
        "Máy chủ gặp lỗi. Header X-Request-ID giúp tìm lỗi này trong nhật ký.",
    ).response()
