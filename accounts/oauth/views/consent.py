"""What the page's consent screen calls."""

from accounts.oauth import models, redirects
from accounts.oauth.schemas import ConsentOutcome, ConsentQuery, ConsentRequest, NewConsent
from accounts.oauth.services import codes
from accounts.oauth.views.protocol import server_for
from accounts.schemas.access import AppName
from accounts.schemas.players import Player
from accounts.views.base import Endpoint
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem


class Consent(Endpoint):
    @operation(
        "get_consent_request",
        scope=None,
        query=ConsentQuery,
        answer=ConsentRequest,
        refusals=["not_found"],
    )
    def get(self) -> ConsentRequest:
        """Read what an app asks for. For this site's consent screen."""
        if "user_code" in self.query:
            code = codes.find_pending(self.query["user_code"], address=self.address)
            return ConsentRequest.of(code, **_app_and_owner(code.app), leads_to=None, fault=None)
        asking = server_for(self.request).read_request(self.query["request"])
        host = redirects.destination_of(asking.redirect_uri)
        return ConsentRequest.of(
            asking, **_app_and_owner(asking.app), leads_to=host, user_code=None
        )

    @operation(
        "answer_consent_request",
        scope=None,
        body=NewConsent,
        answer=ConsentOutcome,
        refusals=["not_found"],
        stateless=True,  # Its answer holds a secret, which cannot be replayed.
        example={"user_code": "BCDF-GHJK", "allow": True, "max_hold": 100},
    )
    def post(self) -> ConsentOutcome:
        """Let an app in, or decline. For this site's consent screen: only a session can allow."""
        if self.token:
            raise Problem("forbidden", say("Only a signed-in browser can answer an app."))
        allows = self.body["allow"]
        consent = codes.Consent(self.credential, self.body["max_hold"]) if allows else None
        if "request" in self.body:
            server = server_for(self.request)
            return ConsentOutcome(server.answer_request(self.body["request"], consent))
        code = codes.find_pending(self.body["user_code"], address=self.address)
        codes.answer_device(code, consent)
        return ConsentOutcome(None)


def _app_and_owner(app: models.App) -> dict[str, object]:
    return {"app": AppName.of(app), "owner": app.owner and Player.of(app.owner)}
