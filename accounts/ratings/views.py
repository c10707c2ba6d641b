"""Public profiles and the leaderboard."""

from typing import Any

from django.db.models import QuerySet

from accounts import models
from accounts.ratings.models import Level
from accounts.ratings.schemas import LeaderboardQuery, Profile, profile_of
from accounts.views.base import Endpoint, player_named
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import each, page

BEST_FIRST = ("-established", "-rating", "-id")


class OnePlayer(Endpoint):
    @operation("get_player", scope=None, answer=Profile, refusals=["not_found"])
    def get(self, username: str) -> Profile:
        """Read a player's rating, games and places."""
        return profile_of(player_named(username))


class Leaderboard(Endpoint):
    @operation("get_leaderboard", scope=None, query=LeaderboardQuery, answer=Page[Profile])
    def get(self) -> Page[Profile]:
        """Rank the listed players who have a rated game: best first, and provisional ones last."""
        programs = self.query["programs"]
        players = models.Player.objects.listed().filter(rated_games__gt=0, program=programs)
        rated: list[QuerySet[Any]] = [players, Level.objects.all()] if programs else [players]
        return page(self.request, self.query, rated, BEST_FIRST, each(profile_of))
