"""The training loops."""

from collections.abc import Iterator

import numpy as np

from games.bots.compiled.jit import records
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
    network,
)
from games.bots.training.learner import Learner
from games.bots.training.reading import read_games
from games.bots.training.selfplay import blank_notes, learn_from_games
from games.bots.training.tables import BLANK, practice_tables
from games.engine.rules import MAX_SEATS

GAMES_A_STEP = 256
_LEAGUE = 0.45
"""The share of `master`'s tables that seat plain players."""


def learn_to_play(
    seed: int, games: int, master: bool = False
) -> Iterator[tuple[Matrix, Matrix, float, float]]:
    """After each step: the policy, the critic, and a choice's entropy and squared advantage.

    `master` carries on from `medium`'s weights, in the league and with gentler steps.
    """
    rng = np.random.default_rng(seed)
    policy = Learner(rng, [POLICY_HIDDEN, POLICY_SCORE, POLICY_ROWS])
    critic = Learner(rng, [CRITIC_JOINT, CRITIC_HIDDEN, CRITIC_STAKES, CRITIC_ROWS])
    if master:
        policy.weights[:], critic.weights[:] = network("policy"), network("critic")
    tables, notes = practice_tables(seed), blank_notes()
    for played in range(0, games, GAMES_A_STEP):
        left = 1 - played / games
        if master:
            left *= min(0.35, played / 100_000)
        entropy, surprise = learn_from_games(
            policy.weights,
            policy.gradient,
            critic.weights,
            critic.gradient,
            rng.choice(tables, GAMES_A_STEP),
            notes,
            0.01 + 0.025 * left,
            int(rng.integers(1 << 32)),
            _LEAGUE if master else 0.0,
        )
        if not master or played // GAMES_A_STEP % 2:
            policy.step(2e-3 * left)
            critic.step(2e-3 * left)
        yield policy.weights, critic.weights, entropy, surprise


def learn_to_read(
    seed: int, games: int, policy: Matrix, master: bool = False
) -> Iterator[tuple[Matrix, float]]:
    """After each step: the reader, and its log loss."""
    rng = np.random.default_rng(seed)
    reader = Learner(rng, [READER_HIDDEN, READER_TRAITS, READER_ROWS])
    if master:
        reader.weights[:] = network("reader")
    tables, desk = practice_tables(seed), desk_for(records([BLANK]))
    tells = np.zeros(TELLS * MAX_SEATS, np.int64)
    for played in range(0, games, GAMES_A_STEP):
        loss = read_games(
            policy,
            reader.weights,
            reader.gradient,
            rng.choice(tables, GAMES_A_STEP),
            tells,
            desk,
            int(rng.integers(1 << 32)),
            _LEAGUE if master else 0.0,
        )
        reader.step(4e-3 * (1 - played / games))
        yield reader.weights, loss
