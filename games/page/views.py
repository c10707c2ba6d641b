from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularSwaggerSplitView


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest, **_: object) -> HttpResponse:
    """The same document for every screen: its script reads the path and calls the API."""
    return render(request, "games/page.html")


# The split view serves its script apart from the document, which the strict policy needs.
docs = SpectacularSwaggerSplitView.as_view(
    url="/api/v1/openapi.json", template_name="games/docs.html", title="Tiến Lên API"
)
