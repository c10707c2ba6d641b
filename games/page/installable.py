"""What makes the page an app: its manifest, its service worker, and knowing of an upgrade."""

import hashlib
from functools import cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.http import require_safe

from tienlen_service.plumbing.messages import CATALOGUES

_PAGE = Path(__file__).parent / "static/page"
_BACKGROUND = "#0c1714"


@cache
def edition() -> str:
    """It changes with any of the page's files or words."""
    digest = hashlib.sha256()
    for file in sorted([*_PAGE.rglob("*.*"), *Path(CATALOGUES).rglob("*.po")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


@require_safe
def _current_edition(request: HttpRequest) -> HttpResponse:
    return JsonResponse(edition(), safe=False)


@require_safe
def _manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"page/push/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for purpose in ("any", "maskable")
        for size in (192, 512)
    ]
    manifest = {
        "id": "/",
        "name": "Tiến Lên",
        "short_name": "Tiến Lên",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": icons,
    }
    return JsonResponse(manifest, content_type="application/manifest+json")


@require_safe
def _service_worker(request: HttpRequest) -> HttpResponse:
    """Served at the root, as a worker looks after only the paths below its own."""
    script = (_PAGE / "push/service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


urlpatterns = [
    path("edition.json", _current_edition),
    path("manifest.webmanifest", _manifest),
    path("service-worker.js", _service_worker),
]
