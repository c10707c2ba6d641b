import re
from pathlib import Path
from typing import Any
from unicodedata import normalize

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe
from drf_spectacular.views import SpectacularSwaggerSplitView

from games.page.installable import edition
from games.page.screens import SCREENS
from tienlen_service.plumbing.messages import catalogue

_NEEDS_SCRIPT = gettext_noop("This page needs JavaScript.")

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")

_STYLES = Path(__file__).parent / "static/page/styles"
# Each of these builds on those before it. Any other sheet in the folder follows them.
_FIRST_STYLES = ["base", "forms", "cards", "screens", "felt", "trick", "table", "result"]
_STYLESHEETS = [
    f"page/styles/{name}.css"
    for name in dict.fromkeys(_FIRST_STYLES + sorted(file.stem for file in _STYLES.glob("*.css")))
]


@require_safe
def page(request: HttpRequest, **_: object) -> HttpResponse:
    """The same document for every screen: its script reads the path and calls the API."""
    return _document(request, 200)


def not_found(request: HttpRequest) -> HttpResponse:
    """For a path outside the API. The page says so, unless only case or a last slash is amiss."""
    path = request.path_info.rstrip("/").lower()
    if _ID.sub("{id}", path) in {*SCREENS, "/docs"} and path != request.path_info:
        return redirect(f"{path}?{request.GET.urlencode()}".rstrip("?"))
    return _document(request, 404)


@ensure_csrf_cookie
def _document(request: HttpRequest, status: int) -> HttpResponse:
    facts = {
        "screens": SCREENS,
        "edition": edition(),
        "stylesheets": _STYLESHEETS,
        # Django spells "Tiếng Việt" with loose accents.
        "languages": {code: normalize("NFC", name) for code, name in settings.LANGUAGES},
        "needs_script": gettext(_NEEDS_SCRIPT),
    }
    return render(request, "page/page.html", facts, status=status)


@require_safe
@gzip_page
@conditional_page
@cache_control(no_cache=True)
def words(request: HttpRequest, language: str) -> HttpResponse:
    """A catalogue: each text's forms, and which of them goes with each number below 200."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    found: Any = catalogue(language)
    texts: dict[str, list[str]] = {}
    # gettext has no public way to list a catalogue. English has none.
    for key, text in getattr(found, "_catalog", {}).items():
        texts.setdefault(key if isinstance(key, str) else key[0], []).append(text)
    forms = [found.plural(n) for n in range(200)] if texts else []
    return JsonResponse({"texts": texts, "forms": forms}, json_dumps_params={"ensure_ascii": False})


# The split view serves its script apart from the document, which the strict policy needs.
docs = SpectacularSwaggerSplitView.as_view(
    url="/api/v1/openapi.json", template_name="page/docs.html", title="Tiến Lên API"
)
