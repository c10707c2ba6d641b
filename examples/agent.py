"""An agent that learns to beat `easy` by REINFORCE, and then plays as a program.

python examples/agent.py train weights.npy --games 5000
python examples/agent.py play weights.npy
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from rich.progress import track

from games.research import PLAYS, legal_moves, move_json, observe, read_turn

Array: TypeAlias = NDArray[Any]

RANKS, FEATURES, TRIES = np.arange(13), 32, 4
# How many cards of each rank an action takes from the hand.
TAKES = np.zeros((max(PLAYS) + 1, 13))
for action, (width, length, top) in PLAYS.items():
    TAKES[action, top // 4 - length + 1 : top // 4 + 1] = width


def describe(observation: dict[str, Array]) -> tuple[Array, Array]:
    """The legal actions, and a row for each: mostly about the hand that it would leave."""
    actions, seen = np.flatnonzero(observation["action_mask"]), observation["observation"]
    hand = seen[:52].reshape(13, 4).sum(axis=1)
    left = hand - TAKES[actions]
    starts = (left[:, :10] > 0) & (left[:, 1:11] > 0) & (left[:, 2:12] > 0)
    in_run = np.zeros_like(left, bool)
    for step in range(3):
        in_run[:, step : step + 10] |= starts
    loose, lowness = left - in_run, 1 - RANKS / 12
    columns = [
        actions == 0,
        left.sum(axis=1) / 4,
        left[:, 12],
        left[:, 10:12].sum(axis=1),
        (loose == 1).sum(axis=1),
        (loose == 1) @ lowness,
        (loose > 1) @ lowness,
        starts.sum(axis=1),
    ]
    # Each may matter more or less on a lead, and with a short hand.
    leads, is_short = not seen[52:104].any(), hand.sum() <= 5
    rows, moods = np.column_stack(columns), (1, leads, is_short, leads and is_short)
    return actions, np.hstack([rows * mood for mood in moods])


def train(games: int) -> Array:
    from games.research.environment import TienLenEnv  # Playing needs no PettingZoo.

    # These rules pay by the card, which tells it more about each game than a place does.
    env = TienLenEnv("southern_count", opponents=["easy"] * 3)
    rng, weights, squares = np.random.default_rng(1), np.zeros(FEATURES), np.full(FEATURES, 1e-8)
    for seed in track(range(0, games, TRIES), "Training"):
        slopes, stakes = np.zeros((TRIES, FEATURES)), np.zeros(TRIES)
        for game in range(TRIES):
            env.reset(seed=seed)  # One deal several times, so that its luck cancels out.
            for _ in env.agent_iter():
                observation, stakes[game], is_over, _, _ = env.last()
                assert observation is not None
                env.step(None if is_over else explore(weights, observation, rng, slopes[game]))
        gradient = (stakes - stakes.mean()) / (stakes.std() + 1) @ slopes
        squares += gradient**2
        weights += gradient / np.sqrt(squares)  # AdaGrad
    return weights


def explore(
    weights: Array, observation: dict[str, Array], rng: np.random.Generator, slope: Array
) -> int:
    """Draw an action, and add to `slope` the gradient of the log of its chance."""
    if observation["action_mask"].sum() == 1:
        return int(observation["action_mask"].argmax())
    actions, rows = describe(observation)
    scores = rows @ weights
    chances = np.exp(scores - scores.max())
    chances /= chances.sum()
    chosen = rng.choice(len(actions), p=chances)
    slope += rows[chosen] - chances @ rows
    return int(actions[chosen])


def play(weights: Array) -> None:
    for line in map(json.loads, sys.stdin):
        if line["type"] == "turn":
            view, history = read_turn(line)
            actions, rows = describe(observe(view, history))
            move = legal_moves(view)[actions[(rows @ weights).argmax()]]
            print(json.dumps(move_json(move)), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train an agent, or play as one.")
    parser.add_argument("job", choices=["train", "play"])
    parser.add_argument("weights", type=Path, help="a .npy file")
    parser.add_argument("--games", type=int, default=5000, help="to train on (default: 5000)")
    arguments = parser.parse_args()
    if arguments.job == "train":
        np.save(arguments.weights, train(arguments.games))
    else:
        play(np.load(arguments.weights))
