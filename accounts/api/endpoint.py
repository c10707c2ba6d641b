"""The base of every API view, and `operation`, which declares what one method takes and gives."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeAlias
from uuid import UUID

from django.http.response import HttpResponseBase
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import TokenOrSession
from accounts.models import Player, Token
from accounts.models.access import SCOPES
from accounts.services import idempotency
from tienlen_service.plumbing import bodies
from tienlen_service.plumbing.changes import wait_of
from tienlen_service.plumbing.fields import Input, validated, validated_query
from tienlen_service.plumbing.operations import Operation, documented
from tienlen_service.plumbing.problems import Problem
from tienlen_service.plumbing.throttles import ACCOUNT_CALLS, ANONYMOUS_CALLS, address_of

Json: TypeAlias = dict[str, Any]
Answer: TypeAlias = Json | HttpResponseBase | None
Handler: TypeAlias = Callable[..., Answer | Callable[[], Answer]]

_RENDERER = JSONRenderer()


class Endpoint(APIView):
    authentication_classes = [TokenOrSession]
    # Query parameters that clients may add to any of this view's routes.
    harmless_query: tuple[str, ...] = ()

    json: Any
    body: Json
    query: Json = {}

    @property
    def viewer(self) -> Player | None:
        user = self.request.user
        return user if isinstance(user, Player) else None

    @property
    def player(self) -> Player:
        if self.viewer is None:
            raise _signed_out()
        return self.viewer

    @property
    def token(self) -> Token | None:
        return self.request.auth if isinstance(self.request.auth, Token) else None

    @property
    def address(self) -> str:
        return address_of(self.request)

    def require(self, scope: str) -> Player:
        if self.token and SCOPES.index(self.token.scope) < SCOPES.index(scope):
            raise Problem(
                "forbidden",
                f"This needs a token of scope `{scope}`, and yours has `{self.token.scope}`.",
                f"Cần token có quyền `{scope}`; token của bạn chỉ có `{self.token.scope}`.",
            )
        return self.player

    def replay(self, made: UUID) -> Json:
        """The resource that this route's POST answered with, as it is now."""
        raise NotImplementedError

    def perform_content_negotiation(
        self, request: Request, force: bool = False
    ) -> tuple[BaseRenderer, str]:
        """Each route has one format, whatever `Accept` says."""
        return _RENDERER, "application/json"

    def check_permissions(self, request: Request) -> None:
        """A session that ends in mid-stream must end the stream, not make it a spectator's."""
        wait = wait_of(request)
        if wait and wait.resumed and wait.caller != (self.viewer and self.viewer.id):
            raise _signed_out()

    def check_throttles(self, request: Request) -> None:
        wait = wait_of(request)
        if wait and wait.resumed:
            return
        if self.viewer:
            ACCOUNT_CALLS.spend(self.viewer.id)
        else:
            ANONYMOUS_CALLS.spend(self.address)


def operation(
    name: str,
    *,
    scope: str | None,
    answer: Any = None,
    status: int = 200,
    body: Any = None,
    query: type[Input] | None = None,
    refusals: Sequence[str] = (),
    stateless: bool = False,
    slow: bool = False,
    media_type: str = "application/json",
    example: Any = None,
) -> Callable[[Handler], Callable[..., HttpResponseBase]]:
    """Authorise, read and check the input, and run the method at most once for a key.

    `scope` is None for a public route. The method gets the URL's parts, finds its input in
    `self.body` and `self.query`, and returns a dict, a response, or None for no body. A `slow`
    method, such as one that hashes a password, returns a function that does its writing and
    gives that answer, so that its slow part holds no lock.
    """
    declared = Operation(name, scope, answer, status, body, query, refusals, media_type, example)

    def decorate(method: Handler) -> Callable[..., HttpResponseBase]:
        @wraps(method)
        def handle(self: Endpoint, request: Request, **url: Any) -> HttpResponseBase:
            if scope:
                self.require(scope)
            given = request.query_params
            if query or set(given) - set(self.harmless_query):
                self.query = validated_query(query or Input, given)
            self.json = bodies.read_json(request._request) if body else None

            def run_method() -> Any:
                if body and issubclass(body, Input):
                    self.body = validated(body, self.json)
                return method(self, **url)

            header = request.META.get("HTTP_IDEMPOTENCY_KEY")
            if header is None or request.method != "POST" or stateless or self.viewer is None:
                return _response(run_method()() if slow else run_method(), status)
            key = idempotency.read_key(header)
            work = (
                run_method() if slow and not idempotency.is_used(self.viewer, key) else run_method
            )
            outcome = idempotency.once(
                player=self.viewer,
                key=key,
                request=[request.path_info, self.json],
                about=url.get("id"),
                work=work,
            )
            if not isinstance(outcome, idempotency.Repeat):
                return _response(outcome, status)
            response = _response(self.replay(outcome.made) if outcome.made else None, status)
            response["Idempotent-Replayed"] = "true"
            return response

        return documented(declared, handle)

    return decorate


def _response(answer: Answer, status: int) -> HttpResponseBase:
    return answer if isinstance(answer, HttpResponseBase) else Response(answer, status)


def _signed_out() -> Problem:
    return Problem(
        "unauthenticated",
        "Sign in first, and send `Authorization: Bearer TOKEN`.",
        "Hãy đăng nhập trước và gửi `Authorization: Bearer TOKEN`.",
    )
