from django.urls import path

from games.log import views
from games.views.records import Records

urlpatterns = [
    path("api/v1/games/<uuid:id>/record", views.OneRecord.as_view()),
    path("api/v1/games/<uuid:id>/receipt", views.Receipt.as_view()),
    path("api/v1/records.ndjson", Records.as_view()),
    path("api/v1/keys", views.Keys.as_view()),
    path("api/v1/me/export", views.Export.as_view()),
    path("log/checkpoint", views.checkpoint),
    path("log/tile/<path:path>", views.tile),
]
