from django.urls import path

from games.clubs import views

urlpatterns = [
    path("clubs", views.Clubs.as_view()),
    path("clubs/<uuid:id>", views.OneClub.as_view()),
    path("clubs/<uuid:id>/invitation.svg", views.QrCode.as_view()),
    path("clubs/<uuid:id>/join", views.Joining.as_view()),
    path("clubs/<uuid:id>/leave", views.Leaving.as_view()),
    path("clubs/<uuid:id>/members", views.Members.as_view()),
    path("clubs/<uuid:id>/members/<str:username>", views.OneMember.as_view()),
    path("clubs/<uuid:id>/standings", views.Standings.as_view()),
    path("clubs/<uuid:id>/standings.csv", views.StandingsFile.as_view()),
]
