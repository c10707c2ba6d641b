from django.urls import path

from accounts.moderation import views

urlpatterns = [
    path("me/blocks", views.Blocks.as_view()),
    path("me/blocks/<str:username>", views.OneBlock.as_view()),
    path("reports", views.Reports.as_view()),
]
