"""Authlib's grants and endpoints, over our apps, codes and tokens."""

from dataclasses import dataclass
from typing import Any, cast

from authlib.oauth2 import rfc6749, rfc7009, rfc7636, rfc8628

from accounts.models import Token
from accounts.oauth import redirects
from accounts.oauth.models import App, Code
from accounts.oauth.services import codes
from accounts.services import tokens
from tienlen_service.plumbing.http.throttles import Rate

POLL_SECONDS = 5
# A second shorter than the interval, as polls do not arrive evenly.
_POLLS = Rate("polls", 1, POLL_SECONDS - 1)

Request = rfc6749.OAuth2Request["Client", Any]


@dataclass
class Client(rfc6749.ClientMixin):
    app: App

    def get_client_id(self) -> str:
        return self.app.client_id

    def get_default_redirect_uri(self) -> str | None:
        uris = self.app.redirect_uris
        return uris[0] if len(uris) == 1 else None

    def get_allowed_scope(self, scope: str | None) -> str:
        """A token has one scope, and `play` includes `read`. The server refuses any other."""
        return "play" if "play" in (scope or "").split() else "read"

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return any(redirects.matches(redirect_uri, uri) for uri in self.app.redirect_uris)

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in (CodeGrant.GRANT_TYPE, DeviceGrant.GRANT_TYPE)


@dataclass
class Presented(rfc6749.AuthorizationCodeMixin, rfc8628.DeviceCredentialMixin):
    """A code that an app has brought to the token endpoint."""

    code: Code

    def get_client_id(self) -> str:
        return self.code.app.client_id

    def get_redirect_uri(self) -> str:
        return self.code.redirect_uri

    def get_scope(self) -> str:
        return self.code.scope

    def get_user_code(self) -> str:
        return self.code.user_code or ""

    def is_expired(self) -> bool:
        return self.code.has_expired


class S256Only(rfc7636.CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]

    def get_authorization_code_challenge(self, authorization_code: Presented) -> str:
        return authorization_code.code.code_challenge

    def get_authorization_code_challenge_method(self, authorization_code: Presented) -> str:
        return "S256"


class CodeGrant(rfc6749.AuthorizationCodeGrant[Client, Any, Presented]):
    """To Authlib, the user is a `Consent` while a code is made, and the `Code` from then on."""

    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]

    def save_authorization_code(self, code: str, request: Request) -> None:
        codes.add_authorization_code(
            code,
            request.user,
            app=request.client.app,
            scope=cast(str, request.scope),
            redirect_uri=request.payload.redirect_uri or "",
            code_challenge=request.payload.data["code_challenge"],
        )

    def query_authorization_code(self, code: str, client: Client) -> Presented | None:
        found = codes.find(code, app=client.app, of_device=False)
        is_good = found and found.status == Code.Status.ALLOWED and not found.has_expired
        return Presented(found) if found and is_good else None

    def authenticate_user(self, authorization_code: Presented) -> Code:
        return authorization_code.code

    def delete_authorization_code(self, authorization_code: Presented) -> None:
        """`issue_token` has used it up, in the transaction that made its token."""

    def revoke_authorization_code_tokens(self, code: str, client: Client) -> None:
        if found := codes.find(code, app=client.app, of_device=False):
            codes.revoke_token_of(found)


class DeviceGrant(rfc8628.DeviceCodeGrant[Client, Any, Presented]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]

    def query_device_credential(self, device_code: str) -> Presented | None:
        app = self.authenticate_token_endpoint_client().app
        found = codes.find(device_code, app=app, of_device=True)
        if found is None or found.status == Code.Status.USED:
            return None
        self._code = found
        return Presented(found)

    def query_user_grant(self, user_code: str) -> tuple[Code, bool] | None:
        if self._code.status == Code.Status.PENDING:
            return None
        return self._code, self._code.status == Code.Status.ALLOWED

    def should_slow_down(self, credential: Presented) -> bool:
        return not _POLLS.allows(credential.code.digest)


def issue_token(*, user: Code, **_: object) -> dict[str, Any]:
    if (secret := codes.exchange(user)) is None:
        if not user.user_code:
            codes.revoke_token_of(user)
        raise rfc6749.InvalidGrantError("This code is no longer valid.")
    return {
        "access_token": secret,
        "token_type": "Bearer",
        "expires_in": int(codes.TOKEN_LIFE.total_seconds()),
        "scope": user.scope,
    }


class DeviceAuthorization(rfc8628.DeviceAuthorizationEndpoint[Client, Any]):
    CLIENT_AUTH_METHODS = ["none"]
    EXPIRES_IN = int(codes.DEVICE_CODE_LIFE.total_seconds())
    INTERVAL = POLL_SECONDS

    def __init__(self, server: Any, verification_uri: str) -> None:
        super().__init__(server)
        self._verification_uri = verification_uri

    def get_verification_uri(self) -> str:
        return self._verification_uri

    def save_device_credential(
        self, client_id: str, scope: str | None, data: dict[str, Any]
    ) -> None:
        client = self.server.query_client(client_id)
        if client is None:
            raise rfc6749.InvalidClientError
        codes.add_device_code(
            data["device_code"], app=client.app, scope=cast(str, scope), user_code=data["user_code"]
        )


@dataclass
class Held(rfc6749.TokenMixin):
    """A token that an app has brought to be revoked."""

    token: Token

    def check_client(self, client: Client) -> bool:
        return self.token.app_id == client.app.id


class Revocation(rfc7009.RevocationEndpoint[Client, Any, Held]):
    CLIENT_AUTH_METHODS = ["none"]
    SUPPORTED_TOKEN_TYPES = ("access_token",)

    def query_token(self, token_string: str, token_type_hint: str) -> Held | None:
        token = tokens.find(token_string)
        return Held(token) if token else None

    def revoke_token(self, token: Held, request: Request) -> None:
        tokens.revoke(player_id=token.token.player_id, token_id=token.token.id)
