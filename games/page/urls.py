from django.urls import path

from games.page import views
from games.page.screens import SCREENS


def _route(screen: str) -> str:
    return screen[1:].replace("{id}", "<uuid:id>").replace("{", "<str:").replace("}", ">")


urlpatterns = [
    path("docs", views.docs),
    path("assets/<slug:digest>/<str:name>", views.asset),
    path("edition.json", views.edition),
    path("manifest.webmanifest", views.manifest),
    *(path(_route(screen), views.page, {"screen": screen}) for screen in SCREENS),
]
