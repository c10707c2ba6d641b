"""Explains a misconfigured https proxy, which would otherwise cause an endless redirect."""

from django.conf import settings
from django.http import HttpRequest

from tienlen_service.plumbing.language import say


def fault_of_proxy(request: HttpRequest) -> str:
    """Empty if the request may go on, to its view or to the redirect from http to https."""
    if not settings.SECURE_SSL_REDIRECT:
        return ""
    said = request.headers.get("X-Forwarded-Proto")
    if request.is_secure():
        # A proxy that does not set this header would pass on a caller's own.
        if "X-Forwarded-For" in request.headers or settings.TIENLEN_TRUSTED_PROXIES:
            return ""
        return say("The proxy in front of this server must set X-Forwarded-For.")
    if said == "https":
        return say(
            "This server does not trust the proxy at {address}. Its operator can add that address "
            "to TIENLEN_TRUSTED_PROXIES.",
            address=request.META.get("REMOTE_ADDR", ""),
        )
    # Browsers send Sec-Fetch-Site only over https, so with it a proxy that says http is wrong.
    if said == "http" and "Sec-Fetch-Site" not in request.headers:
        return ""
    return say(
        "This service is at {url}. If that is the address that you used, its proxy must set "
        "X-Forwarded-Proto to https.",
        url=settings.TIENLEN_PUBLIC_URL,
    )
