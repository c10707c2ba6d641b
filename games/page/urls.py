from django.urls import path

from games.page import views

# games/static/page/main.js has a screen for each.
SCREENS = (
    "",
    "new",
    "play/<uuid:id>",
    "replay/<uuid:id>",
    "leaderboard",
    "sign-up",
    "sign-in",
    "forgot-password",
    "reset-password",
    "confirm-email",
    "account",
    "account/settings",
    "account/programs",
)

urlpatterns = [path("docs", views.docs), *(path(screen, views.page) for screen in SCREENS)]
