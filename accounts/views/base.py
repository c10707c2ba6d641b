"""The base of the API's views: authentication, scopes, rate limits and idempotency keys."""

from collections.abc import Callable
from contextlib import nullcontext
from uuid import UUID, uuid5

from django.http.response import HttpResponseBase
from django.utils.functional import cached_property
from rest_framework.request import Request

from accounts import sessions
from accounts.models import Player, Token
from accounts.models.access import SCOPES
from accounts.services import idempotency, token_limits, tokens
from accounts.services.credentials import Credential
from accounts.services.players import calling
from accounts.signup import door
from accounts.views.authentication import TokenOrSession
from tienlen_service.plumbing.http.answers import respond
from tienlen_service.plumbing.http.endpoint import BaseEndpoint
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.throttles import ACCOUNT_CALLS, ANONYMOUS_CALLS
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import LONG_POLLS, Feed, SlotLimit, Wait, wait_of
from tienlen_service.plumbing.live.hints import Topic
from tienlen_service.plumbing.problems import Problem, not_found


class Endpoint(BaseEndpoint):
    authentication_classes = [TokenOrSession]

    @cached_property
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
    def credential(self) -> Credential:
        if self.token:
            return Credential(self.player, token_id=self.token.id, scope=self.token.scope)
        return Credential(self.player, session_id=self.request.session.session_key)

    @property
    def is_app(self) -> bool:
        return bool(self.token and self.token.app_id)

    @property
    def sees_hands(self) -> bool:
        """An app that may only read could be an opponent's."""
        return not (self.token and self.token.app_id and self.token.scope == "read")

    def require(self, scope: str) -> Player:
        if self.token and SCOPES.index(self.token.scope) < SCOPES.index(scope):
            raise Problem(
                "forbidden",
                say(
                    "This needs a token of scope `{scope}`, and yours has `{given}`.",
                    scope=scope,
                    given=self.token.scope,
                ),
            )
        return self.player

    def refuse_limited_token(self) -> None:
        """For a call that needs no password, and would lead to a credential with no limit."""
        if self.token and self.token.max_hold is not None:
            why = say("A token with a `max_hold` cannot do this, as it would get round the limit.")
            raise Problem("forbidden", why)

    @property
    def wait(self) -> Wait:
        """Without the front there is nobody to do the waiting, so its time is up at once."""
        return wait_of(self.request) or Wait(time_is_up=True)

    def watch(self, seen: dict[Topic, int], kind: SlotLimit, feed: Feed | None = None) -> None:
        """Be called again when one of these rows, or the caller's access, changes."""
        if wait := wait_of(self.request):
            viewer = self.viewer
            wait.claim(kind, viewer.id if viewer else None, self.address)
            wait.seen = seen | ({Topic.of(Player, viewer.id): viewer.version} if viewer else {})
            # A feed gives each player their own hand, without asking the view.
            wait.feed = feed if self.sees_hands else None
            wait.access_ends_at = self.token.expires_at if self.token else None

    def long_poll(self, topic: Topic, version: int) -> bool:
        """For a view with nothing new. True if the query's `wait` holds its answer back."""
        if not self.query["wait"] or self.wait.time_is_up:
            return False
        self.wait.seconds = self.query["wait"]
        self.watch({topic: version}, LONG_POLLS)
        return True

    def replay(self, made: UUID) -> object:
        """The resource that this route's POST answered with, as it is now."""
        raise NotImplementedError

    def check_permissions(self, request: Request) -> None:
        """A session that ends in mid-stream must end the stream, not make it a spectator's."""
        if self.viewer is None:
            door.check_stranger(self.http_request)
        wait = wait_of(request)
        if wait and wait.resumed and wait.caller != (self.viewer and self.viewer.id):
            raise _signed_out()

    def check_throttles(self, request: Request) -> None:
        wait = wait_of(request)
        if wait and wait.resumed:
            return
        if self.viewer is None:
            ANONYMOUS_CALLS.spend(self.address)
            return
        # A token that cannot play must not use up the calls that moves need, or get cards dealt.
        plays = self.token is None or self.token.scope != "read"
        allowance = self.viewer.id if plays else uuid5(self.viewer.id, "read")
        if wait:
            wait.caller, wait.throttle_key = self.viewer.id, allowance
        ACCOUNT_CALLS.spend(allowance)
        if plays:
            calling.send(None, player=self.viewer, reading=request.method == "GET")

    def run(self, op: operation, method: Callable[[], object]) -> HttpResponseBase:
        if op.scope:
            self.require(op.scope)
        if token := self.token:
            with nullcontext() if token.max_hold is None else token_limits.applied(token):
                response = super().run(op, method)
            tokens.note_use(token)
            return response
        response, wait = super().run(op, method), wait_of(self.request)
        # The cookie would not reach a client that waits: the front drops those answers' headers.
        if self.viewer and not (wait and (wait.seen or wait.resumed)):
            sessions.extend(self.http_request, response)
        return response

    def perform(self, op: operation, method: Callable[[], object]) -> HttpResponseBase:
        header = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if header is None or self.request.method != "POST" or op.stateless or not self.viewer:
            return super().perform(op, method)
        key = idempotency.read_key(header)
        try:
            self.check(op)
        except Problem:
            # A repeat may no longer pass, as when it has changed the password that it gives.
            if not idempotency.is_used(self.player, key):
                raise
        outcome = idempotency.once(
            player=self.player,
            key=key,
            request=[self.request.path_info, self.json],
            about=self.kwargs.get("id"),
            work=method,
        )
        if not isinstance(outcome, idempotency.Repeat):
            return respond(outcome, op.status)
        response = respond(self.replay(outcome.made) if outcome.made else None, op.status)
        response["Idempotent-Replayed"] = "true"
        return response


def _signed_out() -> Problem:
    return Problem("unauthenticated", say("Sign in first, and send `Authorization: Bearer TOKEN`."))


def player_named(username: str) -> Player:
    """The player whom a path names."""
    player = Player.objects.named(username).first()
    if player is None:
        raise not_found()
    return player
