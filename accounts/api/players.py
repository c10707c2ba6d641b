"""What anyone may know of a player."""

from accounts.api import outputs
from accounts.api.endpoint import Endpoint, Json, operation
from accounts.models import Player
from tienlen_service.plumbing.operations import page_of
from tienlen_service.plumbing.paging import PageQuery, each, page
from tienlen_service.plumbing.problems import not_found


class Profile(Endpoint):
    @operation("get_player", scope=None, answer=outputs.Profile, refusals=["not_found"])
    def get(self, username: str) -> Json:
        """Read a player's rating, games and places."""
        player = None if "\0" in username else Player.objects.named(username).first()
        if player is None:
            raise not_found()
        return outputs.profile_json(player)


class Leaderboard(Endpoint):
    @operation("get_leaderboard", scope=None, query=PageQuery, answer=page_of(outputs.Profile))
    def get(self) -> Json:
        """List the players who have a rated game, best first."""
        rated = Player.objects.filter(rated_games__gt=0, is_active=True)
        return page(
            self.request, self.query, [rated], ["-rating", "-id"], each(outputs.profile_json)
        )
