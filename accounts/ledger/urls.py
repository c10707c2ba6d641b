from django.urls import path

from accounts.ledger import views

urlpatterns = [
    path("me/ledger", views.Ledger.as_view()),
    path("me/ledger.csv", views.Statement.as_view()),
    path("me/refill", views.Refill.as_view()),
]
