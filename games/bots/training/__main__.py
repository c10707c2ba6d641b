"""Trains the three networks, from nothing or for `master`, and writes their weights."""

import argparse
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import Progress

from games.bots.model.weights import MASTER_WEIGHTS_FILE, WEIGHTS_FILE
from games.bots.training.learning import GAMES_A_STEP, learn_to_play, learn_to_read

_GAMES_PLAYED_FOR_ONE_READ = 14
_MASTERS_GAMES_FOR_ONE_READ = 5


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m games.bots.training", description=__doc__)
    parser.add_argument("--games", type=int, default=3_500_000, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="(default: %(default)s)")
    parser.add_argument("--out", type=Path, help="(default: the bots' own)")
    parser.add_argument("--master", action="store_true", help="carry on from medium's weights")
    arguments = parser.parse_args(argv)
    for_one_read = _MASTERS_GAMES_FOR_ONE_READ if arguments.master else _GAMES_PLAYED_FOR_ONE_READ
    games_read = arguments.games // for_one_read
    if games_read < 1 or arguments.seed < 0:
        parser.error(f"--games is at least {for_one_read}, and --seed at least 0")

    # The generators hand over the same matrices at every step, and the last step's are kept.
    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task("Playing", total=arguments.games)
        for step in learn_to_play(arguments.seed, arguments.games, arguments.master):
            policy, critic, entropy, surprise = step
            note = f"Playing: entropy {entropy:.2f}, critic's loss {surprise:.3f}"
            progress.update(task, advance=GAMES_A_STEP, description=note)
        task = progress.add_task("Reading", total=games_read)
        for lesson in learn_to_read(arguments.seed, games_read, policy, arguments.master):
            reader, loss = lesson
            progress.update(task, advance=GAMES_A_STEP, description=f"Reading: loss {loss:.3f}")
    np.savez_compressed(
        arguments.out or (MASTER_WEIGHTS_FILE if arguments.master else WEIGHTS_FILE),
        policy=policy.astype(np.float16),
        critic=critic.astype(np.float16),
        reader=reader.astype(np.float16),
    )


if __name__ == "__main__":
    main()
