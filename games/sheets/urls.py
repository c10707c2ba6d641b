from django.urls import path

from games.sheets import views

urlpatterns = [
    path("sheets", views.Sheets.as_view()),
    path("sheets/<uuid:id>", views.OneSheet.as_view()),
    path("sheets/<uuid:id>.csv", views.SheetFile.as_view()),
    path("sheets/<uuid:id>/hands", views.Hands.as_view()),
    path("sheets/<uuid:id>/hands/<int:number>", views.OneHand.as_view()),
    path("sheets/<uuid:id>/disown", views.Disowning.as_view()),
]
