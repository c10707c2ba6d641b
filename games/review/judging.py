"""Judges one game in a process of its own, which runs this module.

The process yields the CPU to the rest of the service, can be stopped at a time limit, and takes
the search's memory with it when it ends.
"""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from games.engine.cards import card_set, names
from games.engine.state import Move, State
from games.review.findings import Findings, ReviewedMove

TIME_LIMIT = timedelta(minutes=5)
"""Enough to compile the search as well, on a slow and busy machine."""


def judge_apart(dealt: State, moves: Sequence[Move]) -> Findings:
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((dealt, moves)),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        timeout=TIME_LIMIT.total_seconds(),
        check=True,
    )
    findings: Findings = json.loads(done.stdout)
    return findings


def findings_of(dealt: State, moves: Sequence[Move]) -> Findings:
    from games.bots.judge import judge_game

    choices, expected = judge_game(dealt, moves)
    reviewed: list[ReviewedMove] = [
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


def _rounded(stakes: float) -> float:
    return round(stakes, 3) + 0.0  # Never -0.0.


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    json.dump(findings_of(*pickle.load(sys.stdin.buffer)), sys.stdout)
