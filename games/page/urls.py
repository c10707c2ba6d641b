from django.urls import path

from games.page import views
from games.page.screens import SCREENS

urlpatterns = [
    path("docs", views.docs),
    path("assets/<slug:digest>/<str:name>", views.asset),
    path("edition.json", views.edition),
    path("manifest.webmanifest", views.manifest),
    *(path(screen[1:].replace("{id}", "<uuid:id>"), views.page) for screen in SCREENS),
]
