"""What anyone may know of a player."""

from typing import Annotated
from uuid import UUID

from accounts import models
from accounts.api.endpoint import Endpoint
from tienlen_service.plumbing.http.answers import Output, Page, about
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, each, page
from tienlen_service.plumbing.problems import not_found


class Player(Output):
    id: UUID
    username: Annotated[str | None, about("Null once the account is deleted.")]


class Profile(Player):
    guest: bool
    rating: int
    games: Annotated[int, about("Finished games.")]
    rated_games: int
    places: Annotated[list[int], about("Times in first to fourth place.")]
    rated_places: Annotated[list[int], about("The same, in rated games only.")]
    provisional: Annotated[bool, about("Until 10 rated games and 5 different rated opponents.")]


def find(username: str) -> models.Player:
    """The player whom a path names."""
    player = None if "\0" in username else models.Player.objects.named(username).first()
    if player is None:
        raise not_found()
    return player


class OnePlayer(Endpoint):
    @operation("get_player", scope=None, answer=Profile, refusals=["not_found"])
    def get(self, username: str) -> Profile:
        """Read a player's rating, games and places."""
        return Profile.of(find(username))


class Leaderboard(Endpoint):
    @operation("get_leaderboard", scope=None, query=PageQuery, answer=Page[Profile])
    def get(self) -> Page[Profile]:
        """Rank the listed players who have a rated game: best first, and provisional ones last."""
        rated = models.Player.objects.listed().filter(rated_games__gt=0)
        order = ["-established", "-rating", "-id"]
        return page(self.request, self.query, [rated], order, each(Profile.of))
