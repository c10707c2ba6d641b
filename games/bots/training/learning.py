"""The training loops. Each yields a note on its progress after every step."""

from collections.abc import Iterator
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
from games.bots.training.tables import BLANK
from games.engine.rules import MAX_SEATS

GAMES_A_STEP = 2048


def _paces(games: int) -> list[float]:
    """One for each step, from 1 down. It scales a step's size, and how much the policy explores."""
    steps = -(-games // GAMES_A_STEP)
    return [1 - step / steps for step in range(steps)]


class Pupil:
    """A policy and its critic, which learn by playing.

    A step's work is done in two halves, on two threads, which share nothing that they change.
    """

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._notes = rng, (blank_notes(), blank_notes())
        self._learners = (
            Learner(rng, [POLICY_HIDDEN, POLICY_SCORE, POLICY_ROWS]),
            Learner(rng, [CRITIC_JOINT, CRITIC_HIDDEN, CRITIC_STAKES, CRITIC_ROWS]),
        )
        self.policy, self.critic = (learner.weights for learner in self._learners)
        self._gradients = [(aligned(POLICY_ROWS), aligned(CRITIC_ROWS)) for _ in range(2)]

    def practise(self, tables: Records, games: int) -> Iterator[str]:
        with ThreadPoolExecutor(2) as threads:
            for pace in _paces(games):
                seed = int(self._rng.integers(1 << 32))
                play = partial(self._play, tables, pace, seed)
                (entropy, surprise), _ = threads.map(play, range(2))
                list(threads.map(partial(self._learn, pace), range(2)))
                yield f"entropy {entropy:.2f}, critic's loss {surprise:.3f}"

    def _play(self, tables: Records, pace: float, seed: int, half: int) -> tuple[float, float]:
        rng = np.random.default_rng([seed, half])
        policy_gradient, critic_gradient = self._gradients[half]
        return learn_from_games(
            self.policy,
            policy_gradient,
            self.critic,
            critic_gradient,
            rng.choice(tables, GAMES_A_STEP // 2),
            self._notes[half],
            0.01 + 0.025 * pace,
            int(rng.integers(1 << 32)),
        )

    def _learn(self, pace: float, network: int) -> None:
        learner = self._learners[network]
        for gradients in self._gradients:
            learner.gradient += gradients[network]
            gradients[network][:] = 0
        learner.step(2.5e-3 * pace)


class Watcher:
    """A reader and a profiler, which learn by watching."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self.loss = rng, np.log(2)
        layers = [READER_HIDDEN, READER_TRAITS, READER_ROWS]
        self._learners = Learner(rng, layers), Learner(rng, layers)
        self.reader, self.profiler = (learner.weights for learner in self._learners)

    def watch(self, tables: Records, games: int, policy: Matrix) -> Iterator[str]:
        desk, tells = desk_for(records([BLANK])), np.zeros(TELLS * MAX_SEATS, np.int64)
        reader_gradient, profiler_gradient = (learner.gradient for learner in self._learners)
        for pace in _paces(games):
            self.loss = read_games(
                policy,
                self.reader,
                reader_gradient,
                self.profiler,
                profiler_gradient,
                self._rng.choice(tables, GAMES_A_STEP),
                tells,
                desk,
                int(self._rng.integers(1 << 32)),
            )
            for learner in self._learners:
                learner.step(4e-3 * pace)
            yield f"reader's loss {self.loss:.3f}"
