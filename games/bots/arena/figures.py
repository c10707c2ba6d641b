"""A run's figures. The games of one deal share their luck, so intervals count deals, not games."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from games.bots.arena.match import Outcome

Interval: TypeAlias = tuple[float, float]

_Z = 1.959964


class Figures(NamedTuple):
    games: int
    win_rate: float
    win_rate_95: Interval
    last_rate: float
    last_rate_95: Interval
    stakes_per_game: float
    stakes_per_game_95: Interval | None
    """None after a single deal, which says nothing about the spread."""
    ms_per_move: float


def figures_of(deals: Sequence[Sequence[Outcome]]) -> Figures:
    seats = len(deals[0])
    wins = [sum(game.place == 1 for game in deal) / seats for deal in deals]
    lasts = [sum(game.place == seats for game in deal) / seats for deal in deals]
    stakes = [sum(game.stakes for game in deal) / seats for deal in deals]
    games = [game for deal in deals for game in deal]
    choices = sum(game.choices for game in games)
    return Figures(
        games=len(games),
        win_rate=statistics.fmean(wins),
        win_rate_95=_rate_interval(wins, seats),
        last_rate=statistics.fmean(lasts),
        last_rate_95=_rate_interval(lasts, seats),
        stakes_per_game=statistics.fmean(stakes),
        stakes_per_game_95=_mean_interval(stakes) if len(deals) > 1 else None,
        ms_per_move=1000 * sum(game.seconds for game in games) / max(choices, 1),
    )


def _mean_interval(by_deal: Sequence[float]) -> Interval:
    mean = statistics.fmean(by_deal)
    margin = _student(len(by_deal) - 1) * statistics.stdev(by_deal) / math.sqrt(len(by_deal))
    return mean - margin, mean + margin


def _rate_interval(by_deal: Sequence[float], seats: int) -> Interval:
    """Wilson's interval, for as many independent games as would vary as these deals do."""
    rate, deals = statistics.fmean(by_deal), len(by_deal)
    if variance := statistics.variance(by_deal) if deals > 1 else 0:
        games, z = deals * rate * (1 - rate) / variance, _student(deals - 1)
    else:  # Deals that all went alike show no spread, which does not make the rate certain.
        games, z = deals * seats, _Z
    pull = z * z / games
    margin = math.sqrt(pull * rate * (1 - rate) + pull * pull / 4)
    low, high = ((rate + pull / 2 + side) / (1 + pull) for side in (-margin, margin))
    return max(0.0, min(low, rate)), min(1.0, max(high, rate))


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 1%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return _Z + 2.372 / freedom + 2.823 / freedom**2
