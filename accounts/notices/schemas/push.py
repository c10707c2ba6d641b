"""A browser's push subscription, and the service's key."""

from typing import Annotated
from uuid import UUID

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_decode
from rest_framework.exceptions import ValidationError

from accounts.notices.delivery.push import CURVE
from accounts.notices.schemas.webhooks import PublicUrl
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import Input, StrictInteger, Text
from tienlen_service.plumbing.language import say


class PushKey(Output):
    key: Annotated[str, about("The VAPID public key, in base64url: `applicationServerKey`.")]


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
    expirationTime = StrictInteger(
        most=2**53, required=False, allow_null=True, help_text="Not used."
    )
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


class Screen(Input):
    on_screen = Text(
        max_length=100, allow_blank=True, help_text="A push's `url`, or empty for none."
    )
