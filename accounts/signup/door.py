"""What a stranger may reach on a server for invited players. Any route not listed is closed."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts import sessions
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

_OPEN = {
    # The rules, the keys, the log and the health checks. `metrics` has a token of its own.
    "GET api/v1/rulesets",
    "POST api/v1/referee",
    "GET api/v1/keys",
    "GET log/checkpoint",
    "GET log/tile/<path:path>",
    "GET readyz",
    "GET metrics",
    # Signing in, for a person and for an app, and getting back into an account.
    "POST api/v1/session",
    "POST api/v1/tokens",
    "GET .well-known/oauth-authorization-server",
    "POST oauth/device",
    "POST oauth/token",
    "POST oauth/revoke",
    "POST api/v1/password-resets",
    "POST api/v1/password-resets/confirm",
    # Each of these needs a code, or the token from a mail.
    "POST api/v1/accounts",
    "GET api/v1/clubs/<uuid:id>",
    "POST api/v1/email-confirmations",
    "POST api/v1/email-restorations",
    "GET unsubscribe",
    "POST unsubscribe",
    # The same on every server.
    "GET docs",
}
# Its views serve only the page's own files, which ask the API for all that they show.
_PAGE = "games.page.views"


def check_stranger(request: HttpRequest) -> None:
    """For a caller who is not signed in."""
    if not settings.TIENLEN_INVITE_ONLY:
        return
    match, method = request.resolver_match, "GET" if request.method == "HEAD" else request.method
    assert match is not None
    # The admin has a sign-in of its own.
    is_exempt = match.func.__module__ == _PAGE or match.app_name == "admin"
    if not is_exempt and f"{method} {match.route}" not in _OPEN:
        why = say("This server is for invited players. Sign in, or sign up with an invitation.")
        raise Problem("unauthenticated", why)


class DoorMiddleware(MiddlewareMixin):
    """For routes outside the API. `Endpoint` asks for the API's, once it knows who is calling."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        try:
            check_stranger(request)
        except Problem as refusal:
            return None if sessions.player_of(request) else refusal.response()
        return None
