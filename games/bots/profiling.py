"""Guesses each opponent's style from its moves so far."""

import numpy as np

from games.bots.compiled.guesses import guess_schools
from games.bots.compiled.jit import Integers, Records
from games.bots.compiled.styles import SCHOOL_SHARES, SHARE_ALIKE
from games.bots.model.position import SCHOOLS, STYLES_A_SCHOOL
from games.bots.model.weights import Matrix, network
from games.engine.rules import MAX_SEATS


class Profiles:
    """The chances of each school, for the opponents of the seat on turn."""

    def __init__(self, tables: Records, seen: Records, tells: Integers, work: Matrix) -> None:
        chances = np.zeros((MAX_SEATS, SCHOOLS))
        guess_schools(network("profiler"), tables, seen, tells, work, chances)
        self._seats = [seat for seat in range(tables["seats"][0]) if seat != seen["turn"][0]]
        self._each = chances[self._seats]
        # Bayes' rule. If all are of one school, each seat's moves are evidence about the others.
        alike = SHARE_ALIKE * SCHOOL_SHARES * (self._each / SCHOOL_SHARES).prod(axis=0)
        self._chance_alike = alike.sum() / (alike.sum() + 1 - SHARE_ALIKE)
        self._common = alike[np.newaxis] / alike.sum()

    def some_styles(self, rng: np.random.Generator) -> Integers:
        """A draw, by seat."""
        chances = self._common if rng.random() < self._chance_alike else self._each
        schools = rng.multinomial(1, chances).argmax(axis=1)
        members = rng.integers(STYLES_A_SCHOOL, size=len(schools))
        styles = np.zeros(MAX_SEATS, np.int64)
        styles[self._seats] = np.where(schools, schools * STYLES_A_SCHOOL + members, 0)
        return styles
