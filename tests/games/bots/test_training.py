"""The training command, on far fewer games than the shipped weights had."""

import numpy as np
import pytest

from games.bots.model.weights import network
from games.bots.training.__main__ import main
from games.bots.training.learning import learn_to_read

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("level", [[], ["--master"]])
def test_training_is_repeatable_and_writes_networks_like_the_shipped_ones(tmp_path, level):
    for name in ("a.npz", "b.npz"):
        main([*level, "--games", "600", "--out", str(tmp_path / name)])
    with np.load(tmp_path / "a.npz") as first, np.load(tmp_path / "b.npz") as second:
        for name in ("policy", "critic", "reader"):
            assert first[name].shape == network(name).shape
            assert first[name][-1].any()  # The last layer starts as zeros.
            assert np.array_equal(first[name], second[name])


def test_the_reader_soon_does_better_than_a_guess():
    *_, (_, loss) = learn_to_read(seed=1, games=4000, policy=network("policy"))
    assert loss < np.log(2) - 0.02
