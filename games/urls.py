from django.urls import path

from games.views import hosts, play, reckoning, records, rules, tables, watching

urlpatterns = [
    path("games/<uuid:id>/moves", play.Moves.as_view()),
    path("games/<uuid:id>", watching.OneGame.as_view()),
    path("games/<uuid:id>/stream", watching.GameStream.as_view()),
    path("games", tables.Games.as_view()),
    path("games/quick", tables.Quick.as_view()),
    path("games/<uuid:id>/join", tables.Joining.as_view()),
    path("games/<uuid:id>/leave", tables.Leave.as_view()),
    path("games/<uuid:id>/bots", hosts.Bots.as_view()),
    path("games/<uuid:id>/invite", hosts.Invite.as_view()),
    path("games/<uuid:id>/seats/<int:seat>", hosts.OneSeat.as_view()),
    path("games/<uuid:id>/rematch", tables.Rematch.as_view()),
    path("games/<uuid:id>/orders", play.StandingOrders.as_view()),
    path("games/<uuid:id>/hint", play.Hints.as_view()),
    path("games/<uuid:id>/ruling", play.Rulings.as_view()),
    path("games/<uuid:id>/resignation", reckoning.CostOfResigning.as_view()),
    path("games/<uuid:id>/reckoning", reckoning.OneReckoning.as_view()),
    path("me/turns", tables.Turns.as_view()),
    path("me/presence", tables.Presence.as_view()),
    path("me/stream", watching.MyStream.as_view()),
    path("rulesets", rules.RuleSets.as_view()),
    path("referee", rules.Referee.as_view()),
    path("verify", records.Verify.as_view()),
]
