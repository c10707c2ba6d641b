"""The authorization server. Authlib is large, so import this only where it is about to be used."""

from typing import Any, NamedTuple

from authlib.oauth2 import OAuth2Error, rfc6749, rfc9207
from django.http import HttpResponse, JsonResponse, QueryDict

from accounts.oauth.models import App
from accounts.oauth.services import codes, grants, registry
from accounts.oauth.services.codes import Consent
from accounts.oauth.services.grants import Client
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid


class Asking(NamedTuple):
    """An authorization request whose app and redirect URI are sound."""

    app: App
    scope: str
    redirect_uri: str
    fault: str | None = None
    """What else is wrong with it."""


class _Parameters(rfc6749.OAuth2Payload):
    def __init__(self, given: QueryDict) -> None:
        self._given = given

    @property
    def data(self) -> dict[str, Any]:
        return self._given.dict()

    @property
    def datalist(self) -> dict[str, list[Any]]:
        return dict(self._given.lists())


class _Request(rfc6749.OAuth2Request[Client, Any]):
    def __init__(self, given: QueryDict) -> None:
        # Authlib reads the URI only to insist on https, which our settings decide for every route.
        super().__init__("POST", "https://localhost/")
        self.payload = _Parameters(given)

    @property
    def form(self) -> dict[str, Any]:
        return dict(self.payload.data)


class _Issuer(rfc9207.IssuerParameter):
    def __init__(self, site: str) -> None:
        self._site = site

    def get_issuer(self) -> str:
        return self._site


class Server(rfc6749.AuthorizationServer[Client, Any, HttpResponse]):
    """Its requests are the parameters of a form or a query."""

    # No fault redirects by itself: the player sees it, and where the way back leads.
    defer_anonymous_errors = False

    def __init__(self, site: str) -> None:
        super().__init__(scopes_supported=codes.SCOPES)
        self.register_grant(grants.CodeGrant, [grants.S256Only()])
        self.register_grant(grants.DeviceGrant)
        self.register_endpoint(grants.DeviceAuthorization(self, f"{site}/device"))
        self.register_endpoint(grants.Revocation)
        self.register_token_generator("default", grants.issue_token)
        self.register_extension(_Issuer(site))

    def read_request(self, query: str) -> Asking:
        request = _Request(QueryDict(query))
        try:
            grant = self.get_consent_grant(request)
        except OAuth2Error as error:
            client = self.query_client(request.payload.client_id or "")
            if not (client and error.redirect_uri):
                raise _unsound(error) from None
            return Asking(client.app, "read", error.redirect_uri, _worded(error))
        assert request.scope is not None
        assert grant.redirect_uri is not None
        return Asking(request.client.app, request.scope, grant.redirect_uri)

    def answer_request(self, query: str, consent: Consent | None) -> str:
        """Where the browser goes next, with a code or an error. None declines."""
        request = _Request(QueryDict(query))
        try:
            grant = self.get_consent_grant(request)
        except OAuth2Error as error:
            if not error.redirect_uri:
                raise _unsound(error) from None
            return self.handle_error_response(request, error)["Location"]
        return self.create_authorization_response(request, consent, grant)["Location"]

    def query_client(self, client_id: str) -> Client | None:
        app = registry.find(client_id)
        return Client(app) if app else None

    def create_oauth2_request(self, request: QueryDict | _Request) -> _Request:
        return request if isinstance(request, _Request) else _Request(request)

    def handle_response(
        self, status: int | None, body: dict[str, Any] | str | None, headers: list[tuple[str, str]]
    ) -> HttpResponse:
        kind = JsonResponse if isinstance(body, dict) else HttpResponse
        return kind(body, status=status, headers={k: v for k, v in headers if k != "Content-Type"})

    def save_token(self, token: dict[str, Any], request: grants.Request) -> None:
        """`issue_token` has saved it."""

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Nothing listens."""


def _unsound(error: OAuth2Error) -> Problem:
    if isinstance(error, rfc6749.InvalidClientError):
        return invalid("client_id", say("There is no such app here. It may have been deleted."))
    why = say("The app's request is faulty: {fault}", fault=_worded(error))
    return invalid("request", why)


def _worded(error: OAuth2Error) -> str:
    """In the player's language. Authlib's own English goes to the app, with the error."""
    if isinstance(error, rfc6749.UnsupportedResponseTypeError):
        return say("It must ask for a code (`response_type`).")
    if isinstance(error, rfc6749.InvalidScopeError):
        return say("It may ask only to read or to play (`scope`).")
    if error.redirect_uri:
        return say("It must give each value once, and an S256 `code_challenge`.")
    return say("It must give each value once, and a `redirect_uri` that it has registered.")
