"""Decides which proxies' `X-Forwarded-For` and `X-Forwarded-Proto` headers are trusted."""

from typing import Any

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tienlen_service.front.bridge import Scope
from tienlen_service.front.sending import Receive, Send

_LOOPBACK = ["127.0.0.0/8", "::1"]
_FORWARDED_FOR = b"x-forwarded-for"


def behind_proxies(app: Any) -> Any:
    """The listed proxies are trusted. With none listed, an https site trusts one on loopback.

    Such a site answers only through a proxy that sets both headers (see `http.proxies`). A plain
    http one may be behind a tunnel, which would pass on whatever address a caller wrote.
    """
    if listed := settings.TIENLEN_TRUSTED_PROXIES:
        return ProxyHeadersMiddleware(app, [str(network) for network in listed])
    if settings.SECURE_SSL_REDIRECT:
        return _LastHopOnly(ProxyHeadersMiddleware(app, _LOOPBACK))
    return app


class _LastHopOnly:
    """Keeps only the address that the proxy itself added to `X-Forwarded-For`.

    If that is a loopback one too, uvicorn would go on to the one before, which the caller wrote.
    """

    def __init__(self, app: Any) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = scope.get("headers", [])
        if hops := dict(headers).get(_FORWARDED_FOR):
            others = [header for header in headers if header[0] != _FORWARDED_FOR]
            scope["headers"] = [*others, (_FORWARDED_FOR, hops.rpartition(b",")[2])]
        await self._app(scope, receive, send)
