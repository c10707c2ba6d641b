"""Trains the four networks from nothing, and writes their weights."""

import argparse
from itertools import chain
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import Progress

from games.bots.model.weights import NETWORKS_FILE
from games.bots.training.learning import GAMES_A_STEP, Pupil, Watcher
from games.bots.training.tables import practice_tables

GAMES = 15_000_000
"""What the shipped networks had. One game in five is watched, and the rest are played."""


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m games.bots.training", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="(default: %(default)s)")
    parser.add_argument("--out", type=Path, default=NETWORKS_FILE, help="(default: the bots' own)")
    arguments = parser.parse_args(argv)
    if arguments.games < 1 or arguments.seed < 0:
        parser.error("--games is at least 1, and --seed at least 0")
    if arguments.out.is_dir() or not arguments.out.parent.is_dir():
        parser.error(f"--out: {arguments.out} is not a file in a folder that exists")

    tables, rng = practice_tables(arguments.seed), np.random.default_rng(arguments.seed)
    pupil, watcher, watched = Pupil(rng), Watcher(rng), -(-arguments.games // 5)
    course = chain(
        pupil.practise(tables, arguments.games - watched),
        watcher.watch(tables, watched, pupil.policy),
    )
    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task("Compiling", total=arguments.games)
        for note in course:
            progress.update(task, advance=GAMES_A_STEP, description=note)
    np.savez_compressed(
        arguments.out,
        policy=pupil.policy.astype(np.float16),
        critic=pupil.critic.astype(np.float16),
        reader=watcher.reader.astype(np.float16),
        profiler=watcher.profiler.astype(np.float16),
    )


if __name__ == "__main__":
    main()
