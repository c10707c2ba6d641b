from django.urls import path

from games.log import api, views

urlpatterns = [
    path("api/v1/games/<uuid:id>/record", api.OneRecord.as_view()),
    path("api/v1/games/<uuid:id>/receipt", api.Receipt.as_view()),
    path("api/v1/keys", api.Keys.as_view()),
    path("api/v1/me/export", api.Export.as_view()),
    path("log/checkpoint", views.checkpoint),
    path("log/tile/<path:path>", views.tile),
]
