"""Redirect URIs: which may be registered, and which match. RFC 8252, section 7, has the rules."""

import re
from urllib.parse import urlsplit

# Narrower than RFC 3986, so that no browser can read another host in it than we show.
_REST = r"[\w\-.~:/?@!$&'()+,;=%]*"
_PORT = r"(:[1-9]\d{0,4})?"
_LOOPBACK = re.compile(rf"^(http://(127\.0\.0\.1|\[::1\]|localhost)){_PORT}(?=[/?]|\Z)", re.ASCII)
_WEB = re.compile(rf"https://[A-Za-z0-9]([A-Za-z0-9.-]{{0,252}}){_PORT}(?=[/?]|\Z)", re.ASCII)
# The dot rules out `javascript:`, `data:` and every other scheme that a browser acts on itself.
_PRIVATE_USE = re.compile(r"[a-z][a-z0-9+-]*(\.[a-z0-9+-]+)+:(?=/)")


def is_allowed(uri: str) -> bool:
    start = _LOOPBACK.match(uri) or _WEB.match(uri) or _PRIVATE_USE.match(uri)
    if not (start and re.fullmatch(_REST, uri[start.end() :], re.ASCII)):
        return False
    try:
        return urlsplit(uri).port != 0
    except ValueError:
        return False


def matches(given: str, registered: str) -> bool:
    """Exactly, except that a program on the player's own machine listens on any port."""
    return is_allowed(given) and without_loopback_port(given) == without_loopback_port(registered)


def without_loopback_port(uri: str) -> str:
    return _LOOPBACK.sub(r"\1", uri)


def origin_of(uri: str) -> str:
    """As a browser would send it, but with no loopback port. Blank for a private-use scheme."""
    parts = urlsplit(without_loopback_port(uri))
    if parts.scheme not in ("http", "https"):
        return ""
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(':443')}"


def destination_of(uri: str) -> str:
    """What a player is shown: the host, or a private-use scheme."""
    parts = urlsplit(uri)
    return parts.netloc.lower() if origin_of(uri) else f"{parts.scheme}:"
