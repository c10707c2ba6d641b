from django.urls import path

from games.page import installable, views
from games.page.screens import SCREENS

urlpatterns = [
    path("docs", views.docs),
    *installable.urlpatterns,
    path("words/<slug:language>.json", views.words),
    *(path(screen[1:].replace("{id}", "<uuid:id>"), views.page) for screen in SCREENS),
]
