from django.urls import path

from games.review import views

urlpatterns = [path("games/<uuid:id>/review", views.OneReview.as_view())]
