"""The training command, on far fewer games than the shipped weights had."""

import numpy as np
import pytest

from games.bots.model.weights import network
from games.bots.training.__main__ import main
from games.bots.training.learning import Watcher
from games.bots.training.tables import practice_tables

pytestmark = pytest.mark.slow


def test_training_is_repeatable_and_writes_networks_like_the_shipped_ones(tmp_path):
    for name in ("a.npz", "b.npz"):
        main(["--games", "3000", "--out", str(tmp_path / name)])
    with np.load(tmp_path / "a.npz") as first, np.load(tmp_path / "b.npz") as second:
        for name in ("policy", "critic", "reader", "profiler"):
            assert first[name].shape == network(name).shape
            assert first[name][-1].any()  # The last layer starts as zeros.
            assert np.array_equal(first[name], second[name])


def test_the_reader_soon_does_better_than_a_guess():
    watcher = Watcher(np.random.default_rng(1))
    list(watcher.watch(practice_tables(1), 24_000, network("policy")))
    assert watcher.loss < np.log(2) - 0.02
