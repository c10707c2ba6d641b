"""Hands that win as dealt (tới trắng)."""

from collections.abc import Callable

from games.engine.cards import TWO, rank_counts
from games.engine.rules import InstantWin
from games.engine.state import Seat, State

_QUALIFIES: dict[InstantWin, Callable[[list[int]], bool]] = {
    "dragon": lambda counts: all(counts[:TWO]),
    "five_pair_run": lambda counts: any(min(counts[r : r + 5]) >= 2 for r in range(TWO - 4)),
    "four_twos": lambda counts: counts[TWO] == 4,
    "six_pairs": lambda counts: sum(count // 2 for count in counts) >= 6,
}


def find_instant_win(state: State, opener: Seat) -> tuple[Seat, InstantWin] | None:
    """The strongest hand that any seat holds; between seats, the first from the opener."""
    for name in state.rules.instant_wins:
        for seat in (opener, *state.seats_after(opener)):
            if _QUALIFIES[name](rank_counts(state.hands[seat])):
                return seat, name
    return None
