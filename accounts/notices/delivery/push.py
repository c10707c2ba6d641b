"""Notices to browsers, by Web Push: RFC 8030, encrypted as in RFC 8291, signed as in RFC 8292."""

import json
import logging
from collections.abc import Sequence
from http import HTTPStatus

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from accounts.notices.delivery import http, vapid
from accounts.notices.delivery.carrier import Carrier, Outcome, Sending
from accounts.notices.models import Delivery, Subscription
from accounts.notices.services import push
from accounts.services.credentials import Credential
from tienlen_service.plumbing import clock

logger = logging.getLogger(__name__)

CURVE = ec.SECP256R1()
KEPT_SECONDS = 7 * 86400
"""How long a push service holds a message for a phone that is off."""

_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Windows' push service says 406 when it throttles.
_WORTH_RETRYING = (
    HTTPStatus.NOT_ACCEPTABLE,
    HTTPStatus.REQUEST_TIMEOUT,
    HTTPStatus.TOO_MANY_REQUESTS,
)


class Push(Carrier):
    def prepare(self, deliveries: Sequence[Delivery]) -> Sending | None:
        subscription, notice = deliveries[0].subscription, deliveries[0].notice
        with translation.override(notice.player.language):
            news = notice.kind.news(notice)
        if news is None or subscription is None or _is_on_screen(subscription, news.path):
            return None
        shown = {"title": news.title, "body": news.text, "url": news.path}
        return _post(subscription, json.dumps(notice.body | shown, ensure_ascii=False), news.path)

    def follow_up(self, delivery: Delivery, outcome: Outcome) -> None:
        if outcome.error and delivery.subscription:
            # Only the host, as the rest of an endpoint is the browser's secret.
            host = httpx.URL(delivery.subscription.endpoint).host
            logger.warning("Push %s was not taken by %s: %s", delivery.id, host, outcome.error)
        if outcome.status in _GONE:
            push.forget(by=Credential(delivery.notice.player), subscription_id=delivery.line)


def public_key() -> str:
    """What a browser subscribes with, as its `applicationServerKey`."""
    key = _private_key().public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def _is_on_screen(subscription: Subscription, path: str) -> bool:
    """A browser must show every push, so it is sent none about the page that it is showing."""
    until = subscription.on_screen_until
    # The upper bound is for a time that was stored while the machine's clock was ahead.
    is_fresh = until is not None and until - 2 * push.ON_SCREEN_FOR < clock.now() < until
    return is_fresh and subscription.on_screen == path


async def _post(subscription: Subscription, message: str, page: str) -> Outcome:
    body = http_ece.encrypt(
        message.encode(),
        private_key=ec.generate_private_key(CURVE),
        dh=bytes(subscription.p256dh),
        auth_secret=bytes(subscription.auth),
    )
    headers = {
        "authorization": vapid.authorization(httpx.URL(subscription.endpoint), _private_key()),
        "content-encoding": "aes128gcm",
        "content-type": "application/octet-stream",
        "ttl": str(KEPT_SECONDS),
        "urgency": "high",
        # A later message about a page replaces one that still waits. Hashed, as it is sent bare.
        "topic": salted_hmac("push topic", f"{subscription.id} {page}").hexdigest()[:32],
    }
    outcome = await http.post(subscription.endpoint, headers, body)
    refused = httpx.codes.is_client_error(outcome.status or 0)
    return outcome._replace(final=refused and outcome.status not in _WORTH_RETRYING)


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so that it needs no set-up and every process has the same."""
    digest = salted_hmac("vapid", "", algorithm="sha512").digest()
    return ec.derive_private_key(int.from_bytes(digest) % (CURVE.group_order - 1) + 1, CURVE)
