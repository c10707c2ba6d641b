from django.urls import path

from accounts.moderation import api

urlpatterns = [
    path("me/blocks", api.Blocks.as_view()),
    path("me/blocks/<str:username>", api.OneBlock.as_view()),
    path("reports", api.Reports.as_view()),
]
