"""Public profiles and the leaderboard."""

from accounts import models
from accounts.ratings.schemas import Profile
from accounts.views.base import Endpoint, player_named
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, each, page


class OnePlayer(Endpoint):
    @operation("get_player", scope=None, answer=Profile, refusals=["not_found"])
    def get(self, username: str) -> Profile:
        """Read a player's rating, games and places."""
        return Profile.of(player_named(username))


class Leaderboard(Endpoint):
    @operation("get_leaderboard", scope=None, query=PageQuery, answer=Page[Profile])
    def get(self) -> Page[Profile]:
        """Rank the listed players who have a rated game: best first, and provisional ones last."""
        rated = models.Player.objects.listed().filter(rated_games__gt=0)
        order = ["-established", "-rating", "-id"]
        return page(self.request, self.query, [rated], order, each(Profile.of))
