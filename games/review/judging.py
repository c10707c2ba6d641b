"""Judges one game in a process of its own, which runs this module.

The process yields the CPU to the rest of the service, can be stopped at a time limit, and takes
the search's memory with it when it ends.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Collection, Sequence
from datetime import timedelta
from pathlib import Path

from games.engine.cards import card_set, names
from games.engine.state import Move, State
from games.review.findings import WRONG, Findings, Grades, JudgedMove, cards_of, key_of
from games.review.positions import positions

TIME_LIMIT = timedelta(minutes=5)
"""Enough to compile the search as well, on a slow and busy machine."""


def judge_apart(
    dealt: State,
    moves: Sequence[Move],
    chosen: Collection[int] = (),
    findings: Findings | None = None,
) -> tuple[Findings, dict[int, Grades]]:
    """The game's findings, unless they are given, and grades for each `chosen` move that erred."""
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((dealt, moves, chosen, findings)),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        timeout=TIME_LIMIT.total_seconds(),
        check=True,
    )
    judged: tuple[Findings, dict[int, Grades]] = pickle.loads(done.stdout)
    return judged


def judge(
    dealt: State, moves: Sequence[Move], chosen: Collection[int], findings: Findings | None
) -> tuple[Findings, dict[int, Grades]]:
    findings = findings or findings_of(dealt, moves)
    return findings, {
        move["number"]: _grades(dealt, moves, move)
        for move in findings["moves"]
        if move["number"] in chosen and move["verdict"] in WRONG
    }


def findings_of(dealt: State, moves: Sequence[Move]) -> Findings:
    from games.bots.judge import judge_game

    choices, expected = judge_game(dealt, moves)
    reviewed: list[JudgedMove] = [
        {
            "number": number,
            "seat": best.seat,
            "best": {
                "action": "play" if best.cards else "pass",
                "cards": names(card_set(best.cards)),
            },
            "loss": _rounded(loss),
            "verdict": verdict,
        }
        for number, (best, loss, verdict) in choices.items()
    ]
    return {
        "moves": reviewed,
        "seats": [
            {
                "seat": seat,
                "loss": _rounded(sum(move["loss"] for move in reviewed if move["seat"] == seat)),
                "deal": _rounded(stakes[0]),
                "expected": list(map(_rounded, stakes)),
            }
            for seat, stakes in enumerate(zip(*expected, strict=True))
        ],
    }


def _grades(dealt: State, moves: Sequence[Move], mistake: JudgedMove) -> Grades:
    from games.bots.judge import judge_every_move

    position = positions(dealt, moves)[mistake["number"]]
    judged = judge_every_move(position.view, position.history, cards_of(mistake["best"]))
    grades: Grades = {
        key_of(cards): {"loss": _rounded(loss), "verdict": verdict}
        for cards, (_, loss, verdict) in judged.items()
    }
    # Measured again it might scrape through, and the drill would then contradict the review.
    grades[key_of(position.made)] = {"loss": mistake["loss"], "verdict": mistake["verdict"]}
    return grades


def _rounded(stakes: float) -> float:
    return round(float(stakes), 3) + 0.0  # Never -0.0.


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    pickle.dump(judge(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
