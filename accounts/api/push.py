"""Web Push: the service's key, and my browsers' subscriptions."""

from typing import Annotated
from uuid import UUID

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_decode
from rest_framework.exceptions import ValidationError

from accounts.api.endpoint import Endpoint
from accounts.api.webhooks import PublicUrl
from accounts.delivery.push import CURVE, public_key
from accounts.services import push
from tienlen_service.plumbing.http.answers import Output, Page, Time, about
from tienlen_service.plumbing.http.fields import Input, Text, Whole
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, each, page
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import not_found


class PushKey(Output):
    key: Annotated[str, about("The VAPID public key, in base64url: `applicationServerKey`.")]


class ServicePushKey(Endpoint):
    @operation("get_push_key", scope=None, answer=PushKey)
    def get(self) -> PushKey:
        """Read the key that a browser subscribes with."""
        return PushKey(public_key())


class BrowserKeys(Input):
    p256dh = Text(max_length=88)
    auth = Text(max_length=24)

    def validate_p256dh(self, text: str) -> bytes:
        point = _decoded(text, 65)
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)
        except ValueError:
            raise ValidationError(say("This is not a public key on the curve P-256.")) from None
        return point

    def validate_auth(self, text: str) -> bytes:
        return _decoded(text, 16)


def _decoded(text: str, length: int) -> bytes:
    try:
        if len(decoded := urlsafe_base64_decode(text)) == length:
            return decoded
    except ValueError:
        pass
    raise ValidationError(say("Give {length} bytes, in base64url.", length=length))


class NewSubscription(Input):
    endpoint = PublicUrl()
    expirationTime = Whole(most=2**53, required=False, allow_null=True, help_text="Not used.")
    keys = BrowserKeys()

    def validate_endpoint(self, url: str) -> str:
        # py-vapid signs for no such origin.
        if ":" in httpx.URL(url).host:
            raise ValidationError(say("Give a push service's name, not its IPv6 address."))
        return url


class Subscription(Output):
    id: UUID
    endpoint: str
    created_at: Time


class Subscriptions(Endpoint):
    @operation("list_subscriptions", scope="account", query=PageQuery, answer=Page[Subscription])
    def get(self) -> Page[Subscription]:
        """List the browsers that my notices are pushed to, newest first."""
        mine = self.player.subscriptions.all()
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(Subscription.of))

    @operation(
        "create_subscription",
        scope="account",
        body=NewSubscription,
        answer=Subscription,
        status=201,
        refusals=["not_found"],
    )
    def post(self) -> Subscription:
        """Have my notices pushed to a browser.

        The body is its `PushSubscription`, as JSON. It replaces any with the same endpoint, and
        an eleventh replaces my oldest. It ends with the session or token that makes it.
        """
        endpoint, keys = self.body["endpoint"], self.body["keys"]
        return Subscription.of(push.subscribe(by=self.credential, endpoint=endpoint, **keys))

    def replay(self, made: UUID) -> Subscription:
        subscription = self.player.subscriptions.filter(id=made).first()
        if subscription is None:
            raise not_found()
        return Subscription.of(subscription)


class Screen(Input):
    on_screen = Text(
        max_length=100, allow_blank=True, help_text="A push's `url`, or empty for none."
    )


class OneSubscription(Endpoint):
    @operation(
        "note_screen",
        scope="account",
        body=Screen,
        status=204,
        refusals=["not_found"],
        example={"on_screen": "/"},
    )
    def patch(self, id: UUID) -> None:
        """Say which page a browser is showing.

        For 30 seconds, it is pushed nothing about that page.
        """
        path = self.body["on_screen"]
        if not push.note_screen(player_id=self.player.id, subscription_id=id, path=path):
            raise not_found()

    @operation("delete_subscription", scope="account", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Stop pushing to a browser."""
        if not push.forget(player_id=self.player.id, subscription_id=id):
            raise not_found()
