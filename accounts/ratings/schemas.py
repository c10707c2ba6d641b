"""A player's public figures."""

from typing import Annotated

from rest_framework import serializers

from accounts import models
from accounts.ratings.models import Level
from accounts.schemas.players import Player
from tienlen_service.plumbing.http.answers import about
from tienlen_service.plumbing.http.paging import PageQuery


class Profile(Player):
    guest: bool
    rating: int
    games: Annotated[int, about("Finished games.")]
    rated_games: int
    places: Annotated[list[int], about("Times in first to fourth place.")]
    rated_places: Annotated[list[int], about("The same, in rated games only.")]
    provisional: Annotated[bool, about("Until 10 rated games and 5 different rated opponents.")]
    bot: Annotated[str, about("Only for a level of the house's bots, which has no account.")] = ""


def profile_of(rated: models.Player | Level) -> Profile:
    if isinstance(rated, models.Player):
        return Profile.of(rated, bot="")
    counts = {"games": rated.rated_games, "places": rated.rated_places}
    return Profile.of(
        rated, username=rated.name, bot=rated.name, program=True, guest=False, **counts
    )


class LeaderboardQuery(PageQuery):
    programs = serializers.BooleanField(
        default=False, help_text="The ladder of programs and the house's bots, in place of people."
    )
