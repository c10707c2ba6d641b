"""Signing up and in: accounts, tokens and the page's session."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.contrib import auth
from django.utils.translation import get_language

from accounts.api import inputs, outputs
from accounts.api.authentication import check_csrf
from accounts.api.endpoint import Endpoint, Json, operation
from accounts.models import Player, Token
from accounts.models.players import hashed
from accounts.services import passwords, players, tokens
from accounts.services.locks import locked_player
from tienlen_service.plumbing.operations import page_of
from tienlen_service.plumbing.paging import NEWEST_FIRST, PageQuery, each, page
from tienlen_service.plumbing.problems import not_found
from tienlen_service.plumbing.throttles import SIGN_UPS


class Accounts(Endpoint):
    @operation(
        "sign_up",
        scope=None,
        body=inputs.SignUp,
        answer=outputs.NewAccount,
        status=201,
        slow=True,
        example={"username": "lan", "password": "a long secret phrase"},
    )
    def post(self) -> Callable[[], Json]:
        """Sign up, and get 1,000 chips."""
        if self.body["session"]:
            check_csrf(self.request._request)
        SIGN_UPS.spend(self.address)
        return partial(self._sign_up, hashed(self.body.get("password")))

    def _sign_up(self, password_hash: str) -> Json:
        player = players.sign_up(
            username=self.body.get("username"),
            password_hash=password_hash,
            email=self.body.get("email") or "",
            language=get_language() or "en",
        )
        if self.body["session"]:
            auth.login(self.request._request, player)
            return outputs.player_json(player) | {"token": None}
        return outputs.player_json(player) | {"token": tokens.issue(player=player)[1]}

    def replay(self, made: UUID) -> Json:
        return outputs.player_json(Player.objects.get(id=made)) | {"token": None}


class Tokens(Endpoint):
    @operation("list_tokens", scope="account", query=PageQuery, answer=page_of(outputs.Token))
    def get(self) -> Json:
        """List my tokens, newest first."""
        mine = self.player.tokens.all()
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(outputs.token_json))

    @operation(
        "create_token",
        scope=None,
        body=inputs.NewToken,
        answer=outputs.IssuedToken,
        status=201,
        slow=True,
        refusals=["not_found"],
        example={"username": "lan", "password": "a long secret phrase", "scope": "play"},
    )
    def post(self) -> Callable[[], Json]:
        """Get a token, with a password or with a token of scope `account`."""
        body = self.body
        if "username" in body:
            player = passwords.sign_in(
                username=body["username"], password=body["password"], address=self.address
            )
        else:
            player = self.require("account")
        return partial(self._issue, player)

    def _issue(self, player: Player) -> Json:
        token, secret = tokens.issue(
            player=player, name=self.body["name"], scope=self.body["scope"]
        )
        return outputs.token_json(token) | {"token": secret}

    def replay(self, made: UUID) -> Json:
        token = Token.objects.filter(id=made).first()
        if token is None:
            raise not_found()
        return outputs.token_json(token) | {"token": None}


class OneToken(Endpoint):
    @operation("revoke_token", scope="account", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Revoke a token, which also ends its streams."""
        tokens.revoke(player_id=self.player.id, token_id=id)


class Session(Endpoint):
    @operation(
        "sign_in",
        scope=None,
        body=inputs.SignIn,
        answer=outputs.Me,
        stateless=True,
        example={"username": "lan", "password": "a long secret phrase"},
    )
    def post(self) -> Json:
        """Sign a browser in with a cookie.

        For pages of this site. Send the `csrftoken` cookie's value as `X-CSRFToken`, here and
        with every later write. Other clients use a token.
        """
        check_csrf(self.request._request)
        player = passwords.sign_in(**self.body, address=self.address)
        auth.login(self.request._request, player)
        return outputs.me_json(player)

    @operation("sign_out", scope="read", status=204)
    def delete(self) -> None:
        """Sign this browser out, which also ends its streams."""
        with locked_player(self.player.id) as player:
            auth.logout(self.request._request)
            player.version += 1
