"""What a review costs, and whether it means something."""

import resource
from collections.abc import Sequence

from benchmarks.bots import bot, deals, first_in, mean_of, on_turn, play
from games.bots import easy
from games.bots.judge import judge_move
from games.bots.levels import LEVELS
from games.engine.rulesets import rules_for
from games.engine.state import Move, PlayedMove, State
from games.review.judging import judge_apart

GAMES = 24


def advised(state: State, history: Sequence[PlayedMove]) -> Move:
    """`easy`, but for its blunders, where it does as the review says."""
    view = on_turn(state)
    move = easy.choose(view, history)
    judgement = judge_move(view, history, move)
    return judgement.best if judgement and judgement.verdict == "blunder" else move


def review_games() -> None:
    """Each seats one bot of every level, and is judged as a worker would have it judged."""
    losses, seconds = {level: list[float]() for level in LEVELS}, []
    for number, dealt in enumerate(deals(rules_for("classic"), GAMES)):
        levels = LEVELS[number % 4 :] + LEVELS[: number % 4]
        moves, _ = play(dealt, [bot(level) for level in levels])
        began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        seats = judge_apart(dealt, moves)[0]["seats"]
        seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began)
        for level, seat in zip(levels, seats, strict=True):
            losses[level].append(seat["loss"])
    print(f"  CPU seconds a review: {mean_of(seconds, 1)}, and {max(seconds):.1f} at most")
    for level, lost in losses.items():
        print(f"  {level} loses {mean_of(lost)} stakes a game, over {GAMES} games")


def main() -> None:
    review_games()
    print(f"  easy with advice at its blunders is {first_in(advised, bot('easy'), 200)}")
