"""What every request goes through: an id, a language, safe headers, a log line and metrics."""

import logging
import random
import re
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.urls import resolve
from django.utils import translation

from tienlen_service.plumbing import metrics
from tienlen_service.plumbing.db import writes
from tienlen_service.plumbing.http.proxies import fault_of_proxy
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.logs import request_id
from tienlen_service.plumbing.problems import Problem, answer_exception

logger = logging.getLogger("tienlen.access")

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_REQUEST_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_UPPER_CASE_ID = re.compile("/[0-9A-F-]{36}")
# Cached, as all of a game's moves are posted to the same path.
_resolve = lru_cache(maxsize=1024)(resolve)
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


class RequestContextMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id.set(given if _REQUEST_ID.fullmatch(given) else random.randbytes(8).hex())
        translation.activate(translation.get_language_from_request(request))
        if request.path_info.startswith("/api/"):
            path = request.path_info.removesuffix("/")
            request.path_info = _UPPER_CASE_ID.sub(lambda id: id[0].lower(), path)

        with nullcontext() if request.method == "GET" else writes.watched():
            response = self._refuse_misdirected(request) or self.get_response(request)

        response["X-Request-ID"] = request_id.get()
        response.setdefault("Cache-Control", "no-store")
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        self._record(request, response.status_code, time.perf_counter() - began)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer_exception(error)

    def _refuse_misdirected(self, request: HttpRequest) -> HttpResponse | None:
        # Probes and scrapers call a process by its IP address.
        if request.path_info in ("/readyz", "/metrics"):
            return None
        try:
            request.get_host()
        except DisallowedHost:
            return Problem(
                "malformed",
                say(
                    "This server does not answer to that host name. Its operator can add the name "
                    "to ALLOWED_HOSTS."
                ),
            ).response()
        if fault := fault_of_proxy(request):
            return Problem("malformed", fault).response()
        return None

    def _record(self, request: HttpRequest, status: int, seconds: float) -> None:
        route = request.resolver_match.route if request.resolver_match else "other"
        method = request.method if request.method in _METHODS else "other"
        metrics.REQUESTS.labels(route, method, status).inc()
        metrics.REQUEST_SECONDS.labels(route).observe(seconds)
        # Without the query, which may hold an invite code or a token from a mail.
        logger.info("%s %r %d %.1fms", method, request.path[:200], status, seconds * 1000)


class ApiMiddleware:
    """Ends the chain for all of `/api/`. The middleware after it is for pages and the admin."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/"):
            return self.get_response(request)
        request.resolver_match = match = _resolve(request.path_info)
        response: HttpResponse = match.func(request, **match.kwargs)
        return response
