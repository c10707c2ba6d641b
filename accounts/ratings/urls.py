from django.urls import path

from accounts.ratings import views

urlpatterns = [
    path("players/<str:username>", views.OnePlayer.as_view()),
    path("leaderboard", views.Leaderboard.as_view()),
]
