from django.urls import path

from games.profiles import views

urlpatterns = [
    path("players/<str:username>/ratings", views.Ratings.as_view()),
    path("players/<str:username>/versus/<str:other>", views.HeadToHead.as_view()),
]
