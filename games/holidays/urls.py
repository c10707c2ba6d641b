from django.urls import path

from games.holidays import views

urlpatterns = [
    path("me/holiday", views.MyHoliday.as_view()),
    path("games/<uuid:id>/holidays", views.TableHolidays.as_view()),
]
