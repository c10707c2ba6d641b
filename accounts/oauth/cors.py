"""Lets a page at the origin of an app's redirect URI call the API with that app's tokens.

No answer allows credentials, so cookies never cross origins.
"""

from collections.abc import Callable
from functools import lru_cache
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from accounts.oauth.models import Redirect
from accounts.oauth.redirects import without_loopback_port

# These read no cookie, and tell a caller nothing that it has not proved its right to.
_OPEN_TO_ALL = {
    "/.well-known/oauth-authorization-server",
    "/oauth/device",
    "/oauth/revoke",
    "/oauth/token",
}
_REGISTERED = "tienlen.origin_is_registered"


class PreflightMiddleware:
    """Notes whether a preflight comes from any app's origin, as it carries no token to say which.

    `may_read_answer` cannot look that up: the front also calls it, where there is no database.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method == "OPTIONS" and (origin := _origin_of(request)):
            request.META[_REGISTERED] = Redirect.objects.filter(origin=origin).exists()
        return self.get_response(request)


def may_read_answer(request: HttpRequest, **_: object) -> bool:
    """Asked by django-cors-headers, of an origin that the settings do not list."""
    if not request.path_info.startswith("/api/"):
        return request.path_info in _OPEN_TO_ALL
    if request.method == "OPTIONS":
        return bool(request.META.get(_REGISTERED))
    if token := getattr(request, "auth", None):
        return bool(token.app_id) and _origin_of(request) in _origins_of(token.app_id)
    # A refusal that came before the token was accepted: the page must learn to sign in or wait.
    return bool(request.META.get("HTTP_AUTHORIZATION"))


def _origin_of(request: HttpRequest) -> str:
    origin: str = request.META.get("HTTP_ORIGIN", "")
    return without_loopback_port(origin) if origin.isprintable() else ""


@lru_cache(maxsize=1024)
def _origins_of(app_id: UUID) -> frozenset[str]:
    """An app's redirect URIs never change."""
    on_the_web = Redirect.objects.filter(app=app_id).exclude(origin="")
    return frozenset(on_the_web.values_list("origin", flat=True))
