from django.urls import path

from accounts.friends import views

urlpatterns = [
    path("players", views.Players.as_view()),
    path("me/friends", views.Friends.as_view()),
    path("me/friends/<str:username>", views.OneFriend.as_view()),
]
