"""The site's base URL, for links in answers."""

from django.conf import settings
from django.http import HttpRequest


def site_of(request: HttpRequest) -> str:
    """A proxy may pass on the host without its port, so the operator's setting wins."""
    return settings.TIENLEN_PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
