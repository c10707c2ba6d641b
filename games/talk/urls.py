from django.urls import path

from games.talk import views

urlpatterns = [path("games/<uuid:id>/messages", views.Messages.as_view())]
