from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from accounts.notices.views.unsubscribe import unsubscribe
from games.page.views import not_found
from tienlen_service import health, openapi
from tienlen_service.plumbing import problems

urlpatterns = [
    path("api/v1/", include("games.urls")),
    path("api/v1/", include("accounts.urls")),
    path("api/v1/", include("accounts.friends.urls")),
    path("api/v1/", include("accounts.ledger.urls")),
    path("api/v1/", include("accounts.moderation.urls")),
    path("api/v1/", include("accounts.notices.urls")),
    path("api/v1/", include("accounts.ratings.urls")),
    path("api/v1/", include("games.clubs.urls")),
    path("api/v1/", include("games.holidays.urls")),
    path("api/v1/", include("games.profiles.urls")),
    path("api/v1/", include("games.programs.urls")),
    path("api/v1/", include("games.review.urls")),
    path("api/v1/", include("games.sheets.urls")),
    path("api/v1/", include("games.talk.urls")),
    path("api/v1/", include("games.tournaments.urls")),
    # These have routes at the root too.
    path("", include("accounts.oauth.urls")),
    path("", include("games.log.urls")),
    path("api/v1/openapi.json", openapi.document_view),
    path("readyz", health.ready),
    path("metrics", health.metrics),
    path("unsubscribe", unsubscribe),
    path("admin/", admin.site.urls),
    path("", include("games.page.urls")),
]

handler400 = "tienlen_service.plumbing.problems.handler400"
handler500 = "tienlen_service.plumbing.problems.handler500"


def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    for_programs = request.path_info.startswith(("/api/", "/log/"))
    return problems.not_found().response() if for_programs else not_found(request)
