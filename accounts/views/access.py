"""Signing up and in: accounts, tokens and the page's session."""

from uuid import UUID

from django.contrib import auth
from django.utils.translation import get_language

from accounts import models
from accounts.models.players import hashed
from accounts.schemas.access import (
    IssuedToken,
    NewAccount,
    NewToken,
    SignIn,
    SignUp,
    Token,
    new_account_of,
)
from accounts.schemas.me import Me, me_of
from accounts.services import naming, passwords, tokens
from accounts.services.credentials import Credential
from accounts.signup import services as signup
from accounts.views.authentication import check_csrf
from accounts.views.base import Endpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, each, page
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem, invalid, not_found

SIGN_UPS = Rate(Message("sign-ups from this address"), 100, 600)


class Accounts(Endpoint):
    def before_post(self) -> None:
        if self.body["session"]:
            check_csrf(self.http_request)
        signup.check_code(self.body["invite_code"] or "")
        # Before the slow hash. The name is judged again as it is taken.
        if "username" in self.body:
            naming.check_free(self.body["username"])
        SIGN_UPS.spend(self.address)
        self.password_hash = hashed(self.body.get("password"))

    @operation(
        "sign_up",
        scope=None,
        body=SignUp,
        answer=NewAccount,
        status=201,
        refusals=signup.REFUSALS,
        example={"username": "lan", "password": "a long secret phrase"},
    )
    def post(self) -> NewAccount:
        """Sign up, and get 1,000 chips."""
        try:
            player = signup.sign_up(
                invite_code=self.body["invite_code"] or "",
                username=self.body.get("username"),
                password_hash=self.password_hash,
                email=self.body.get("email") or "",
                language=get_language() or "en",
                time_zone=self.body["time_zone"],
            )
        except Problem:
            SIGN_UPS.refund(self.address)
            raise
        if self.body["session"]:
            auth.login(self.http_request, player)
            return new_account_of(player)
        return new_account_of(player, tokens.issue(by=Credential(player))[1])

    def replay(self, made: UUID) -> NewAccount:
        return new_account_of(models.Player.objects.get(id=made))


class Tokens(Endpoint):
    @operation("list_tokens", scope="account", query=PageQuery, answer=Page[Token])
    def get(self) -> Page[Token]:
        """List my tokens, newest first."""
        mine = self.player.tokens.select_related("app")
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(Token.of))

    def before_post(self) -> None:
        username, password = self.body.get("username"), self.body.get("password", "")
        if username is not None:
            owner = passwords.sign_in(username=username, password=password, address=self.address)
            self.maker = Credential(owner)
            return
        if password and not self.viewer:
            raise invalid("username", say("This field is required."))
        me = self.require("account")
        self.refuse_limited_token()
        if password or (self.token is None and self.body["scope"] == "account"):
            passwords.confirm(me, password=password, field="password", address=self.address)
        self.maker = self.credential

    @operation(
        "create_token",
        scope=None,
        body=NewToken,
        answer=IssuedToken,
        status=201,
        refusals=["not_found"],
        example={"username": "lan", "password": "a long secret phrase", "scope": "play"},
    )
    def post(self) -> IssuedToken:
        """Get a token, with a password, a session or a token of scope `account`."""
        name, scope, max_hold = self.body["name"], self.body["scope"], self.body["max_hold"]
        token, secret = tokens.issue(by=self.maker, name=name, scope=scope, max_hold=max_hold)
        return IssuedToken.of(token, token=secret)

    def replay(self, made: UUID) -> IssuedToken:
        token = models.Token.objects.filter(id=made).first()
        if token is None:
            raise not_found()
        return IssuedToken.of(token, token=None)


class OneToken(Endpoint):
    @operation("revoke_token", scope="account", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Revoke a token, which also ends its streams, push subscriptions and own webhooks."""
        if not tokens.revoke(player_id=self.player.id, token_id=id):
            raise not_found()


class CurrentToken(Endpoint):
    @operation("get_current_token", scope="read", answer=Token, refusals=["not_found"])
    def get(self) -> Token:
        """Read the token that makes this call, whatever its scope. A session has none."""
        if self.token is None:
            raise not_found()
        return Token.of(self.token)

    @operation("revoke_current_token", scope="read", status=204, refusals=["not_found"])
    def delete(self) -> None:
        """Revoke the token that makes this call, whatever its scope. A session has none."""
        if self.token is None:
            raise not_found()
        tokens.revoke(player_id=self.player.id, token_id=self.token.id)


class Session(Endpoint):
    @operation(
        "sign_in",
        scope=None,
        body=SignIn,
        answer=Me,
        stateless=True,
        example={"username": "lan", "password": "a long secret phrase"},
    )
    def post(self) -> Me:
        """Sign a browser in with a cookie.

        For pages of this site. Send the `csrftoken` cookie's value as `X-CSRFToken`, here and
        with every later write. Other clients use a token.
        """
        check_csrf(self.http_request)
        player = passwords.sign_in(**self.body, address=self.address)
        auth.login(self.http_request, player)
        return me_of(player, for_app=False)

    @operation("sign_out", scope="read", status=204)
    def delete(self) -> None:
        """Sign this browser out, which also ends its streams and its push subscription."""
        auth.logout(self.http_request)
