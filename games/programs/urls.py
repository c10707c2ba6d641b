from django.urls import path

from games.programs import views

urlpatterns = [
    path("me/program", views.MyProgram.as_view()),
    path("programs", views.Programs.as_view()),
]
