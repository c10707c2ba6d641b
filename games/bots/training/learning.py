"""The training loops. Each yields a note on its progress after every step."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from games.bots.compiled.jit import Records, records
from games.bots.compiled.playouts import desk_for
from games.bots.model.tells import TELLS
from games.bots.model.weights import (
    CRITIC_HIDDEN,
    CRITIC_JOINT,
    CRITIC_ROWS,
    CRITIC_STAKES,
    POLICY_HIDDEN,
    POLICY_ROWS,
    POLICY_SCORE,
    READER_HIDDEN,
    READER_ROWS,
    READER_TRAITS,
    Matrix,
    aligned,
)
from games.bots.training.learner import Learner
from games.bots.training.reading import read_games
from games.bots.training.selfplay import blank_notes, learn_from_games
from games.bots.training.tables import BLANK, League
from games.engine.rules import MAX_SEATS

GAMES_A_STEP = 512


def ramp(first: float, last: float, games: float) -> list[float]:
    """A pace for each step. It scales how far a step goes, and how much the policy explores."""
    steps = int(-(-games // GAMES_A_STEP))
    return [first + (last - first) * step / steps for step in range(steps)]


class Pupil:
    """A policy and its critic, which start at random or as copies.

    A step's work is done in two halves, on two threads, which share nothing that they change.
    """

    def __init__(self, rng: np.random.Generator, start: Sequence[Matrix] = ()) -> None:
        self._rng, self._notes = rng, (blank_notes(), blank_notes())
        self._learners = (
            Learner(rng, [POLICY_HIDDEN, POLICY_SCORE, POLICY_ROWS]),
            Learner(rng, [CRITIC_JOINT, CRITIC_HIDDEN, CRITIC_STAKES, CRITIC_ROWS]),
        )
        self.policy, self.critic = (learner.weights for learner in self._learners)
        self._gradients = [(aligned(POLICY_ROWS), aligned(CRITIC_ROWS)) for _ in range(2)]
        if start:
            self.policy[:], self.critic[:] = start

    def practise(
        self, tables: Records, paces: Sequence[float], league: League, rivals: Sequence[Matrix] = ()
    ) -> Iterator[str]:
        """Each half of a step meets one of `rivals`, or else the policy itself."""
        with ThreadPoolExecutor(2) as threads:
            for pace in paces:
                seed = int(self._rng.integers(1 << 32))
                play = partial(self._play, tables, league, rivals or [self.policy], pace, seed)
                (entropy, surprise), _ = threads.map(play, range(2))
                list(threads.map(partial(self._learn, pace), range(2)))
                yield f"entropy {entropy:.2f}, critic's loss {surprise:.3f}"

    def _play(
        self,
        tables: Records,
        league: League,
        rivals: Sequence[Matrix],
        pace: float,
        seed: int,
        half: int,
    ) -> tuple[float, float]:
        rng = np.random.default_rng([seed, half])
        policy_gradient, critic_gradient = self._gradients[half]
        return learn_from_games(
            self.policy,
            policy_gradient,
            self.critic,
            critic_gradient,
            rivals[int(rng.integers(len(rivals)))],
            rng.choice(tables, GAMES_A_STEP // 2),
            self._notes[half],
            0.01 + 0.025 * pace,
            int(rng.integers(1 << 32)),
            league,
        )

    def _learn(self, pace: float, network: int) -> None:
        learner = self._learners[network]
        for gradients in self._gradients:
            learner.gradient += gradients[network]
            gradients[network][:] = 0
        learner.step(2.5e-3 * pace)


class Reader:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._learner = Learner(rng, [READER_HIDDEN, READER_TRAITS, READER_ROWS])
        self.weights, self.loss = self._learner.weights, np.log(2)

    def watch(self, tables: Records, games: float, league: League, policy: Matrix) -> Iterator[str]:
        desk, tells = desk_for(records([BLANK])), np.zeros(TELLS * MAX_SEATS, np.int64)
        for pace in ramp(1.0, 0.0, games):
            self.loss = read_games(
                policy,
                self.weights,
                self._learner.gradient,
                self._rng.choice(tables, GAMES_A_STEP),
                tells,
                desk,
                int(self._rng.integers(1 << 32)),
                league,
            )
            self._learner.step(4e-3 * pace)
            yield f"reader's loss {self.loss:.3f}"
