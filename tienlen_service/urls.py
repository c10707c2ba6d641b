from django.contrib import admin
from django.urls import include, path

from accounts.unsubscribe import unsubscribe
from tienlen_service import health, openapi

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/openapi.json", openapi.document_view),
    path("readyz", health.ready),
    path("metrics", health.metrics),
    path("unsubscribe", unsubscribe),
    path("admin/", admin.site.urls),
    path("", include("games.page.urls")),
]

handler400 = "tienlen_service.plumbing.problems.handler400"
handler404 = "tienlen_service.plumbing.problems.handler404"
handler500 = "tienlen_service.plumbing.problems.handler500"
