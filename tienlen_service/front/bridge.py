"""Calls Django as WSGI with a body that has been read whole.

A general adapter would keep its thread until the client has read the answer. Here a thread is
held only while Django works, so a slow download holds none.
"""

import io
import sys
from collections.abc import Callable, MutableMapping
from typing import Any, NamedTuple, TypeAlias

from corsheaders.middleware import CorsMiddleware
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponse
from django.http.response import HttpResponseBase

from tienlen_service.plumbing.http.middleware import RequestContextMiddleware
from tienlen_service.plumbing.live.changes import ENVIRON_KEY, Wait
from tienlen_service.plumbing.problems import Problem

Scope: TypeAlias = MutableMapping[str, Any]


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    more: Any = None
    """A streaming response, which any thread may read the next chunk of."""


def call(django: WSGIHandler, scope: Scope, body: bytes, wait: Wait) -> Answer:
    """Skips `request_started` and `request_finished`, which would close database connections."""
    environ = _environ(scope, body)
    environ[ENVIRON_KEY] = wait
    return _answer(django.get_response(WSGIRequest(environ)))


def refuse(scope: Scope, problem: Callable[[], Problem]) -> Answer:
    """An error answer made without a view, but with the usual language, id, CORS and log line."""
    respond = RequestContextMiddleware(CorsMiddleware(lambda request: problem().response()))  # type: ignore[arg-type]
    return _answer(respond(WSGIRequest(_environ(scope, b""))))


def _answer(response: HttpResponseBase) -> Answer:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [
        (name.encode("latin-1"), value.strip().encode("latin-1"))
        for name, value in (*response.items(), *cookies)
    ]
    if isinstance(response, HttpResponse):
        return Answer(response.status_code, headers, response.content)
    return Answer(response.status_code, headers, b"", response)


def _environ(scope: Scope, body: bytes) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        # X_Foo and X-Foo would be one key here, so a proxy's X-Foo could be forged.
        if b"_" not in raw_name:
            name = "HTTP_" + raw_name.decode("latin-1").upper().replace("-", "_")
            value, joiner = raw_value.decode("latin-1"), "; " if name == "HTTP_COOKIE" else ","
            environ[name] = environ[name] + joiner + value if name in environ else value
    host, port = scope.get("server") or ("localhost", 80)
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": _without_charset(environ.get("HTTP_CONTENT_TYPE", "")),
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def _without_charset(content_type: str) -> str:
    """Drop the parameters, or Django would decode the query with any codec that a client names.

    No route takes multipart uploads, so no `boundary` is needed.
    """
    return content_type.partition(";")[0]
