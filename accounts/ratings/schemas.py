"""A player's public figures."""

from typing import Annotated

from accounts.schemas.players import Player
from tienlen_service.plumbing.http.answers import about


class Profile(Player):
    guest: bool
    rating: int
    games: Annotated[int, about("Finished games.")]
    rated_games: int
    places: Annotated[list[int], about("Times in first to fourth place.")]
    rated_places: Annotated[list[int], about("The same, in rated games only.")]
    provisional: Annotated[bool, about("Until 10 rated games and 5 different rated opponents.")]
