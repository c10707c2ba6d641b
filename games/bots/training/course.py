"""The whole of the training, stage by stage."""

from collections.abc import Iterator

import numpy as np

from games.bots.model.weights import Matrix
from games.bots.training.learning import Pupil, Reader, ramp
from games.bots.training.tables import League, practice_tables

_BASICS, _RESPONSE, _LEAGUE, _READING = 1_800_000, 50_000, 1_200_000, 1_000_000
GAMES = _BASICS + _RESPONSE + _LEAGUE + _READING
"""What the shipped networks had. Any other number is shared out alike."""
_PAST_SELVES = 4
_LATE_PACE = 0.35
_WARM_UP = 0.04
"""The share of a later stage in which a new optimiser gets up to pace."""


def train(seed: int, games: int, networks: dict[str, Matrix]) -> Iterator[str]:
    """Yields a note after each step, and leaves the result in `networks`."""
    basics, response, league, reading = (
        share * games / GAMES for share in (_BASICS, _RESPONSE, _LEAGUE, _READING)
    )
    tables, rngs = practice_tables(seed), [np.random.default_rng([seed, n]) for n in range(4)]

    beginner, past = Pupil(rngs[0]), []
    for paces in np.array_split(ramp(1.0, _LATE_PACE, basics), _PAST_SELVES):
        yield from beginner.practise(tables, paces.tolist(), League(plain=0.25))
        past.append(beginner.policy.copy())

    # A best response: it plays only that policy, and so learns its weaknesses.
    exploiter = Pupil(rngs[1], [beginner.policy, beginner.critic])
    yield from exploiter.practise(
        tables, _up_and_down(response), League(0.0, 1.0), [beginner.policy]
    )

    pupil = Pupil(rngs[2], [beginner.policy, beginner.critic])
    rivals = [*past, exploiter.policy, exploiter.policy, pupil.policy, pupil.policy]
    yield from pupil.practise(tables, _up_and_down(league), League(0.4, 0.25, 0.6), rivals)

    reader = Reader(rngs[3])
    yield from reader.watch(tables, reading, League(0.4, 0.25, 1.0), pupil.policy)
    networks.update(policy=pupil.policy, critic=pupil.critic, reader=reader.weights)


def _up_and_down(games: float) -> list[float]:
    return ramp(0, _LATE_PACE, _WARM_UP * games) + ramp(_LATE_PACE, 0, (1 - _WARM_UP) * games)
