"""Ratings, by openskill's Plackett-Luce model, and what keeps them from being farmed."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import timedelta
from itertools import combinations
from typing import NamedTuple
from uuid import UUID

from openskill.models import PlackettLuce

from accounts.models import Player
from accounts.ratings.models import Meeting
from tienlen_service.plumbing import clock

MEETINGS_A_DAY = 10
DAY = timedelta(hours=24)
GAMES_TO_ESTABLISH = 10
OPPONENTS_TO_ESTABLISH = 5

_MODEL = PlackettLuce()


class Finish(NamedTuple):
    """How a game ended for one player."""

    place: int
    resigned: bool
    played_a_card: bool


class _Skill(NamedTuple):
    mu: float
    sigma: float
    rating: int


def count_places(finishes: Mapping[Player, Finish], *, public: bool) -> None:
    """Of any game, rated or not. The players must be locked."""
    for player, finish in finishes.items():
        player.places[finish.place - 1] += 1
        player.played_in_public |= public


def rivals_among(players: Collection[Player]) -> list[tuple[Player, Player]]:
    """The pairs whose ratings a game would move now: full accounts that have not met too often."""
    full = sorted((player for player in players if not player.guest), key=lambda player: player.id)
    if len(full) < 2:
        return []
    lately = Meeting.objects.filter(first__in=full, second__in=full, at__gt=clock.now() - DAY)
    met: Counter[tuple[UUID, UUID]] = Counter(lately.values_list("first", "second"))
    return [(a, b) for a, b in combinations(full, 2) if met[a.id, b.id] < MEETINGS_A_DAY]


def rate_game(finishes: Mapping[Player, Finish]) -> bool:
    """Whether the game was rated for anyone. The players must be locked."""
    pairs = rivals_among(finishes)
    opponents: dict[Player, list[Player]] = {}
    for pair in pairs:
        for player, other in (pair, pair[::-1]):
            if _counts(finishes[other], for_=finishes[player]):
                opponents.setdefault(player, []).append(other)
    # All are worked out before any is saved, as each goes by the others' old skills.
    skills = {player: _skill_after(player, them, finishes) for player, them in opponents.items()}
    for player, skill in skills.items():
        _save(player, skill, finishes[player].place, opponents[player])
    Meeting.objects.bulk_create(Meeting(first=first, second=second) for first, second in pairs)
    return bool(skills)


def _counts(opponent: Finish, *, for_: Finish) -> bool:
    """One who walks away is no opponent, except to those who resign too, and so cannot gain."""
    return for_.resigned or opponent.played_a_card or not opponent.resigned


def _skill_after(
    player: Player, opponents: list[Player], finishes: Mapping[Player, Finish]
) -> _Skill:
    field = [player, *opponents]
    teams = [[_MODEL.rating(mu=each.mu, sigma=each.sigma)] for each in field]
    (after,) = _MODEL.rate(teams, ranks=[finishes[each].place for each in field])[0]
    # A cautious estimate, mu - 3 sigma, scaled so that a newcomer has 1000.
    rating = round(1000 + 40 * after.ordinal())
    # Even a loss can raise that, by making it surer.
    if finishes[player].resigned and (rating > player.rating or after.mu > player.mu):
        return _Skill(player.mu, player.sigma, player.rating)
    return _Skill(after.mu, after.sigma, rating)


def _save(player: Player, skill: _Skill, place: int, opponents: list[Player]) -> None:
    player.mu, player.sigma, player.rating = skill
    player.rated_games += 1
    player.rated_places[place - 1] += 1
    met = dict.fromkeys([*player.rated_opponents, *(str(each.id) for each in opponents)])
    player.rated_opponents = list(met)[:OPPONENTS_TO_ESTABLISH]
    player.established = (
        player.rated_games >= GAMES_TO_ESTABLISH and len(met) >= OPPONENTS_TO_ESTABLISH
    )
