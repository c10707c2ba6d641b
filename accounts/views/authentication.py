"""Who is calling: a bearer token, or the built-in page's session."""

from typing import Any

from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication, CSRFCheck
from rest_framework.request import Request

from accounts import sessions
from accounts.models import Player, Token
from accounts.services import players, tokens
from tienlen_service.plumbing.http.throttles import ANONYMOUS_CALLS, address_of
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem


class TokenOrSession(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token | None] | None:
        if header := request.META.get("HTTP_AUTHORIZATION"):
            return self._by_token(request, header)
        assert request.parser_context is not None
        http_request = request.parser_context["view"].http_request
        if (player := sessions.player_of(http_request)) is None:
            return None
        check_csrf(http_request)
        return player, None

    def _by_token(self, request: Request, header: str) -> tuple[Player, Token]:
        scheme, _, secret = header.strip().partition(" ")
        token = tokens.find(secret.strip()) if scheme.lower() == "bearer" else None
        if token is None:
            ANONYMOUS_CALLS.spend(address_of(request))
            raise Problem(
                "unauthenticated",
                say("This token is wrong, expired or revoked. Send `Authorization: Bearer TOKEN`."),
            )
        players.check_active(token.player)
        return token.player, token


def check_csrf(request: HttpRequest) -> None:
    """Any content type is read as JSON, so another site's form could otherwise make a move."""
    unused: Any = lambda request: None  # noqa: E731
    # Read first, so that the check's look for a form field does not use up the body.
    _ = request.body
    if reason := CSRFCheck(unused).process_view(request, unused, (), {}):
        raise Problem(
            "forbidden",
            say("The CSRF check failed: {reason} Reload the page.", reason=reason),
            cause="csrf",
        )
