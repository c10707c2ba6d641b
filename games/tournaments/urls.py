from django.urls import path

from games.tournaments.views import results, tournaments

urlpatterns = [
    path("tournaments", tournaments.Tournaments.as_view()),
    path("tournaments/<uuid:id>", tournaments.OneTournament.as_view()),
    path("tournaments/<uuid:id>/join", tournaments.Joining.as_view()),
    path("tournaments/<uuid:id>/leave", tournaments.Leaving.as_view()),
    path("tournaments/<uuid:id>/entrants/<str:username>", tournaments.OneEntrant.as_view()),
    path("tournaments/<uuid:id>/start", tournaments.Starting.as_view()),
    path("tournaments/<uuid:id>/cancel", tournaments.Cancelling.as_view()),
    path("tournaments/<uuid:id>/substitutes", tournaments.Substitutes.as_view()),
    path("tournaments/<uuid:id>/standings", results.Standings.as_view()),
    path("tournaments/<uuid:id>/standings.csv", results.StandingsFile.as_view()),
    path("tournaments/<uuid:id>/history", results.History.as_view()),
    path("tournaments/<uuid:id>/tables", results.Tables.as_view()),
    path("tournaments/<uuid:id>/games", results.Games.as_view()),
    path("tournaments/<uuid:id>/record", results.Record.as_view()),
]
