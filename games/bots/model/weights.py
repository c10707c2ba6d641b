"""The learned weights. Each network is one matrix, whose layers are ranges of its rows."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.model.features import (
    MOVE_PLANES,
    SEAT_PLANES,
    SITUATION_PLANES,
    TABLE_PLANES,
    Planes,
)
from games.bots.model.tells import TELL_PLANES
from games.engine.rules import MAX_SEATS

Matrix: TypeAlias = NDArray[np.float32]

NETWORKS_FILE = Path(__file__).with_name("networks.npz")
WIDTH = 128
"""Units in every layer. A layer has a row for each of its inputs, and then one for its bias."""

# The policy scores a move: situation and move -> hidden -> score.
POLICY_MOVE = 64 * SITUATION_PLANES
POLICY_HIDDEN = POLICY_MOVE + 64 * MOVE_PLANES
POLICY_SCORE = POLICY_HIDDEN + WIDTH + 1
POLICY_ROWS = POLICY_SCORE + 1

# The critic predicts the result: table and seat, for each seat -> joint -> hidden -> stakes.
CRITIC_SEAT = 64 * TABLE_PLANES
CRITIC_JOINT = CRITIC_SEAT + 64 * SEAT_PLANES
CRITIC_HIDDEN = CRITIC_JOINT + MAX_SEATS * (WIDTH + 1)
CRITIC_STAKES = CRITIC_HIDDEN + WIDTH + 1
CRITIC_ROWS = CRITIC_STAKES + MAX_SEATS

# The reader says what a seat is likely to hold: tells -> hidden -> a weight for each trait.
# The profiler has the same layers, and gives a weight for each school of styles.
READER_HIDDEN = 64 * TELL_PLANES
READER_TRAITS = READER_HIDDEN + WIDTH + 1
READER_ROWS = READER_TRAITS + WIDTH + 1


def aligned(rows: int) -> Matrix:
    """Zeros whose rows start on cache lines, which makes the compiled networks much faster."""
    spare = np.zeros(rows * WIDTH + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + rows * WIDTH].reshape(rows, WIDTH)


@cache
def network(name: Literal["policy", "critic", "reader", "profiler"]) -> Matrix:
    with np.load(NETWORKS_FILE) as file:
        stored = file[name]
    weights = aligned(len(stored))
    weights[:] = stored
    return weights


def embed(weights: Matrix, examples: Sequence[Planes]) -> Matrix:
    """For each example, the sum of the rows of its set bits."""
    planes = np.array(examples, "<i8")
    bits = np.unpackbits(planes.view(np.uint8), axis=1, bitorder="little").view(bool)
    return np.array([weights[np.flatnonzero(example)].sum(axis=0) for example in bits])


def dense(weights: Matrix, inputs: Matrix) -> Matrix:
    """The layer that starts at the first row of `weights`, for each row of `inputs`."""
    # Unlike `@`, einsum never wakes a pool of BLAS threads that would spin in a web process.
    outputs: Matrix = np.einsum("ni,io->no", inputs, weights[:WIDTH]) + weights[WIDTH]
    return outputs
