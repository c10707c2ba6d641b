"""What one game does to one rating, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from accounts.models.rated import FIRST_RATING, Rated

GAMES_TO_ESTABLISH = 10
OPPONENTS_TO_ESTABLISH = 5

_MODEL = PlackettLuce()


class Opponent(NamedTuple):
    """With the skill that they had before the game."""

    id: str
    mu: float
    sigma: float
    place: int


def rate(rated: Rated, place: int, opponents: Sequence[Opponent], *, may_gain: bool = True) -> None:
    field: list[Rated | Opponent] = [rated, *opponents]
    teams = [[_MODEL.rating(mu=each.mu, sigma=each.sigma)] for each in field]
    (after,) = _MODEL.rate(teams, ranks=[place, *(each.place for each in opponents)])[0]
    # A cautious estimate, mu - 3 sigma. Even a loss can raise it, by making it surer.
    rating = round(FIRST_RATING + 40 * after.ordinal())
    if may_gain or (rating <= rated.rating and after.mu <= rated.mu):
        rated.mu, rated.sigma, rated.rating = after.mu, after.sigma, rating
    rated.rated_games += 1
    rated.rated_places[place - 1] += 1
    met = dict.fromkeys([*rated.rated_opponents, *(each.id for each in opponents)])
    rated.rated_opponents = list(met)[:OPPONENTS_TO_ESTABLISH]
    rated.established = (
        rated.rated_games >= GAMES_TO_ESTABLISH and len(met) >= OPPONENTS_TO_ESTABLISH
    )
