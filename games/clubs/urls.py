from django.urls import path

from games.clubs.views import clubs, members, standings

urlpatterns = [
    path("clubs", clubs.Clubs.as_view()),
    path("clubs/<uuid:id>", clubs.OneClub.as_view()),
    path("clubs/<uuid:id>/invitation.svg", clubs.QrCode.as_view()),
    path("clubs/<uuid:id>/join", members.Joining.as_view()),
    path("clubs/<uuid:id>/leave", members.Leaving.as_view()),
    path("clubs/<uuid:id>/members", members.Members.as_view()),
    path("clubs/<uuid:id>/members/<str:username>", members.OneMember.as_view()),
    path("clubs/<uuid:id>/standings", standings.Standings.as_view()),
    path("clubs/<uuid:id>/standings.csv", standings.StandingsFile.as_view()),
]
