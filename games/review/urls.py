from django.urls import path

from games.review import views

urlpatterns = [
    path("games/<uuid:id>/review", views.OneReview.as_view()),
    path("me/drills", views.MyDrills.as_view()),
    path("me/drills/<uuid:id>/answer", views.DrillAnswers.as_view()),
    path("me/insights", views.MyInsights.as_view()),
]
