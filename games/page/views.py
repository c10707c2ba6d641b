from unicodedata import normalize

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.utils.translation import get_language, gettext, gettext_noop
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers
from drf_spectacular.views import SpectacularSwaggerSplitView

from games.page import assets

_NEEDS_SCRIPT = gettext_noop("This page needs JavaScript.")
_BACKGROUND = "#0c1714"


@require_safe
def page(request: HttpRequest, screen: str, **_: object) -> HttpResponse:
    """The same document for every screen: its script reads the path and calls the API."""
    return _document(request, 200, needs_more=screen not in assets.FIRST_SCREENS)


def not_found(request: HttpRequest) -> HttpResponse:
    """For a path outside the API. The page says so, unless only case or a last slash is amiss."""
    path = request.path_info.rstrip("/").lower()
    match = path != request.path_info and is_valid_path(path)
    if match and match.func in (page, docs):
        return redirect(f"{escape_uri_path(path)}?{request.GET.urlencode()}".rstrip("?"))
    return _document(request, 404)


@gzip_page
@ensure_csrf_cookie
def _document(request: HttpRequest, status: int, *, needs_more: bool = False) -> HttpResponse:
    build = assets.current()
    urls = {name: asset.url for name, asset in build.assets.items()}
    catalogues = [f"{get_language()}.json", *[f"more.{get_language()}.json"] * needs_more]
    context = {
        "build": build,
        "urls": urls,
        "script": urls["page.js"],
        "styles": urls["page.css"],
        "more": needs_more and urls["more.js"],
        "translations": [urls[name] for name in catalogues if name in urls],
        # Django spells "Tiếng Việt" with combining accents.
        "languages": {code: normalize("NFC", name) for code, name in settings.LANGUAGES},
        "invite_only": settings.TIENLEN_INVITE_ONLY,
        "has_mail": settings.TIENLEN_MAIL_IS_SET_UP,
        "needs_script": gettext(_NEEDS_SCRIPT),
    }
    return render(request, "page/page.html", context, status=status)


@require_safe
@vary_on_headers("Accept-Encoding")
def asset(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    found = assets.current().assets.get(name)
    # Another version's more.js would load its own page.js, and so start the page twice.
    if not found or (name == "more.js" and digest != found.digest):
        raise Http404
    gzipped = "gzip" in request.headers.get("Accept-Encoding", "")
    response = HttpResponse(found.gzipped if gzipped else found.content, found.content_type)
    if gzipped:
        response["Content-Encoding"] = "gzip"
    # During an upgrade, the document may have come from another version. This version's file is
    # then better than a blank page, but must not be cached under the other's URL.
    matches = digest == found.digest
    response["Cache-Control"] = "public, max-age=31536000, immutable" if matches else "no-store"
    if name == "service-worker.js":
        # Otherwise a worker controls only the paths below its own.
        response["Service-Worker-Allowed"] = "/"
    return response


@require_safe
def edition(request: HttpRequest) -> HttpResponse:
    """An open page compares this with its own, to learn of an upgrade."""
    return JsonResponse(assets.current().edition, safe=False)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets a browser install the page as an app."""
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
    app = {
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
    return JsonResponse(app, content_type="application/manifest+json")


# The split view serves its script apart from the document, which the strict policy needs.
docs = SpectacularSwaggerSplitView.as_view(
    url="/api/v1/openapi.json", template_name="page/docs.html", title="Tiến Lên API"
)
