"""Scores, ranks and prizes. An entry is an entrant's place in the tournament, by its number."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from games.engine.state import Result, Seat

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 256
MOST_ROUNDS, MOST_GAMES_A_ROUND = 30, 10
TIMEOUTS_TO_WITHDRAW = 2


class Score(NamedTuple):
    stakes: int = 0
    games: int = 0
    wins: int = 0
    timeouts_in_a_row: int = 0
    withdrawn: bool = False

    def after(self, result: Result, seat: Seat, *, timed_out: bool) -> "Score":
        timeouts = self.timeouts_in_a_row
        # An instant win gives nobody the chance to show up.
        if not result.instant_win:
            timeouts = timeouts + 1 if timed_out else 0
        return Score(
            stakes=self.stakes + result.stakes_won(seat),
            games=self.games + 1,
            wins=self.wins + (result.winner == seat),
            timeouts_in_a_row=timeouts,
            withdrawn=self.withdrawn or timeouts >= TIMEOUTS_TO_WITHDRAW,
        )

    def after_change(self, kind: str) -> "Score":
        """A substitute starts with a clean slate, even in a place that was withdrawn."""
        return self._replace(timeouts_in_a_row=0, withdrawn=kind != "substituted")

    @property
    def order(self) -> tuple[bool, int, int]:
        """Best first. The withdrawn come last, or a leader could keep a lead by leaving."""
        return self.withdrawn, -self.stakes, -self.wins


def playing(scores: Mapping[int, Score]) -> dict[int, Score]:
    return {entry: score for entry, score in scores.items() if not score.withdrawn}


def goes_on(scores: Mapping[int, Score], *, played: int, rounds: int) -> bool:
    return played < rounds and len(playing(scores)) >= FEWEST_ENTRANTS


def takes_substitutes(*, round: int, rounds: int, entry_fee: int) -> bool:
    """Whether one may come in when this round ends. Nobody buys a place in a pot nearly won."""
    return in_first_half(round=round, rounds=rounds) if entry_fee else round < rounds


def in_first_half(*, round: int, rounds: int) -> bool:
    return 2 * round <= rounds


def late_score(scores: Iterable[Score]) -> Score:
    """What a late entrant starts with. The withdrawn count, or leaving could raise it."""
    return Score(stakes=min(score.stakes for score in scores))


def ranks(scores: Mapping[int, Score]) -> dict[int, int]:
    """Each entry's rank, best first. Equal scores share one: 1, 2, 2, 4."""
    first_with: dict[object, int] = {}
    ordered = sorted(scores, key=lambda entry: (scores[entry].order, entry))
    return {
        entry: first_with.setdefault(scores[entry].order, n) for n, entry in enumerate(ordered, 1)
    }


def prizes(scores: Mapping[int, Score], percentages: Sequence[int], pot: int) -> dict[int, int]:
    """Each entry's chips, which add up to the pot.

    The withdrawn win nothing, unless all are. The percentages of ranks that nobody fills are
    shared out in proportion. Odd chips go to the largest remainders, and then down the standings.
    """
    ranked = ranks(playing(scores) or scores)
    filled = percentages[: len(ranked)]
    tied = defaultdict(list)
    for entry, rank in ranked.items():
        tied[rank].append(entry)
    exact = {
        entry: Fraction(pot * sum(filled[rank - 1 :][: len(entries)]), sum(filled) * len(entries))
        for rank, entries in tied.items()
        for entry in entries
    }
    chips = {entry: floor(exact.get(entry, 0)) for entry in scores}
    by_remainder = sorted(exact, key=lambda entry: chips[entry] - exact[entry])
    for entry in by_remainder[: pot - sum(chips.values())]:
        chips[entry] += 1
    return chips
