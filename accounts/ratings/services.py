"""Whom a game rates against whom, and what keeps ratings from being farmed.

People are rated only against people. Programs are rated against programs and the house's bots.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from itertools import combinations
from typing import NamedTuple
from uuid import UUID

from accounts.models import Player
from accounts.ratings import levels, skill
from accounts.ratings.models import Level, LevelResult, Meeting, RatingStep
from accounts.ratings.skill import Opponent
from tienlen_service.plumbing import clock

MEETINGS_A_DAY = 10
DAY = timedelta(hours=24)


class Finish(NamedTuple):
    """How a game ended for one player."""

    place: int
    resigned: bool
    played_a_card: bool


class BotFinish(NamedTuple):
    level: str
    place: int


def count_places(finishes: Mapping[Player, Finish], *, public: bool) -> None:
    """Of any game, rated or not. The players must be locked."""
    for player, finish in finishes.items():
        player.places[finish.place - 1] += 1
        player.played_in_public |= public


def rivals_among(players: Collection[Player]) -> list[tuple[Player, Player]]:
    """The pairs whose ratings a game would move now: full accounts that have not met too often."""
    full = sorted((player for player in players if not player.guest), key=lambda player: player.id)
    pairs = [(a, b) for a, b in combinations(full, 2) if a.program == b.program]
    if not pairs:
        return []
    lately = Meeting.objects.filter(first__in=full, second__in=full, at__gt=clock.now() - DAY)
    met: Counter[tuple[UUID, UUID]] = Counter(lately.values_list("first", "second"))
    return [(a, b) for a, b in pairs if met[a.id, b.id] < MEETINGS_A_DAY]


def rate_game(
    game: UUID, finishes: Mapping[Player, Finish], bots: Sequence[BotFinish]
) -> dict[Player, int]:
    """The change for each player whom it rated. The players must be locked."""
    pairs = rivals_among(finishes)
    opponents: dict[Player, list[Opponent]] = defaultdict(list)
    for pair in pairs:
        for player, other in (pair, pair[::-1]):
            if finishes[player].resigned or _competed(finishes[other]):
                opponents[player].append(_opponent(other, finishes[other].place))
    if bots and _may_meet_the_house(finishes, pairs):
        house = _queue_for_bots(bots, finishes)
        for program in finishes:
            opponents[program] += house
    steps = []
    for player, field in opponents.items():
        before, finish = player.rating, finishes[player]
        skill.rate(player, finish.place, field, may_gain=not finish.resigned)
        steps.append(
            RatingStep(
                player=player,
                number=player.rated_games,
                game=game,
                rating=player.rating,
                change=player.rating - before,
            )
        )
    RatingStep.objects.bulk_create(steps)
    Meeting.objects.bulk_create(Meeting(first=first, second=second) for first, second in pairs)
    return {step.player: step.change for step in steps}


def _may_meet_the_house(players: Collection[Player], rivals: Sequence[object]) -> bool:
    """That has no daily limit, so nobody may sit by who could throw the game for nothing."""
    all_are_rivals = len(rivals) == math.comb(len(players), 2)
    return bool(players) and all_are_rivals and all(player.program for player in players)


def _competed(finish: Finish) -> bool:
    """One who walks away is no opponent, except to those who resign too, and so cannot gain."""
    return finish.played_a_card or not finish.resigned


def _queue_for_bots(bots: Sequence[BotFinish], programs: Mapping[Player, Finish]) -> list[Opponent]:
    """Returns the bots, as the programs' opponents."""
    rated = levels.named({bot.level for bot in bots})
    house = [_opponent(rated[bot.level], bot.place) for bot in bots]
    if field := [_opponent(p, finish.place) for p, finish in programs.items() if _competed(finish)]:
        LevelResult.objects.bulk_create(
            LevelResult(
                level=bot.level,
                place=bot.place,
                opponents=field + [other for other in house if other.id != own.id],
            )
            for bot, own in zip(bots, house, strict=True)
        )
    return house


def _opponent(rated: Player | Level, place: int) -> Opponent:
    return Opponent(str(rated.id), rated.mu, rated.sigma, place)
