"""How the service identifies itself to push services: RFC 8292, as their vendors apply it."""

import re
from dataclasses import dataclass
from email.utils import parseaddr
from functools import lru_cache

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.encoding import punycode
from py_vapid import Vapid

from tienlen_service.plumbing import clock

NO_CONTACT = "mailto:tienlen@example.org"
"""For a service with no public name. Apple wants a contact, and refuses one at `localhost`."""

_VALID_SECONDS = 12 * 3600
# Apple asks for a new token at most once an hour.
_REUSE_SECONDS = 6 * 3600
_NOT_PUBLIC = re.compile(r"^[^.]*$|\.(localhost|local|lan|internal|arpa|invalid|test|[\d\]]+)$")


@dataclass
class _Token:
    header: str = ""
    signed_at: int = 0


def authorization(endpoint: httpx.URL, key: ec.EllipticCurvePrivateKey) -> str:
    origin, contact = f"{endpoint.scheme}://{endpoint.netloc.decode()}", _contact()
    token = _latest_token(origin, contact, key.public_key().public_numbers())
    now = int(clock.now().timestamp())
    if not 0 <= now - token.signed_at < _REUSE_SECONDS:
        claims = {"aud": origin, "exp": now + _VALID_SECONDS, "sub": contact}
        token.header, token.signed_at = Vapid(key).sign(claims)["Authorization"], now
    return token.header


@lru_cache(maxsize=256)
def _latest_token(origin: str, contact: str, key: ec.EllipticCurvePublicNumbers) -> _Token:
    return _Token()


def _contact() -> str:
    """The sender of the service's mail, or else its address, if either has a public name."""
    mailbox, _, domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")
    if not _NOT_PUBLIC.search(domain.lower()):
        return f"mailto:{mailbox}@{punycode(domain)}"
    site = httpx.URL(settings.TIENLEN_PUBLIC_URL)
    if site.scheme == "https" and not _NOT_PUBLIC.search(site.host):
        return f"https://{site.raw_host.decode()}"
    return NO_CONTACT
