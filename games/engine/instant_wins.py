"""Hands that win as dealt (tới trắng)."""

from collections.abc import Callable

from games.engine.cards import BLACK, THREE_OF_SPADES, TWO, CardSet, rank_counts
from games.engine.rules import InstantWin
from games.engine.state import Seat, State

# Each is asked about a hand, and its count of each rank.
_QUALIFIES: dict[InstantWin, Callable[[CardSet, list[int]], object]] = {
    "dragon": lambda _, counts: all(counts[:TWO]),
    "five_pair_run": lambda _, counts: any(min(counts[r : r + 5]) >= 2 for r in range(TWO - 4)),
    "four_twos": lambda _, counts: counts[TWO] == 4,
    "six_pairs": lambda _, counts: sum(count // 2 for count in counts) >= 6,
    "one_colour": lambda hand, _: (
        max((hand & BLACK).bit_count(), (hand & ~BLACK).bit_count()) >= 13
    ),
    "four_threes": lambda _, counts: counts[0] == 4,
    "three_pairs_from_three": lambda hand, counts: hand & THREE_OF_SPADES and min(counts[:3]) >= 2,
}
_ONLY_WHEN_THE_LOWEST_OPENS = ("four_threes", "three_pairs_from_three")


def find_instant_win(state: State, opener: Seat) -> tuple[Seat, InstantWin] | None:
    """The strongest hand that any seat holds; between seats, the first from the opener."""
    for name in state.rules.instant_wins:
        if name in _ONLY_WHEN_THE_LOWEST_OPENS and not state.must_open_with_lowest:
            continue
        for seat in (opener, *state.seats_after(opener)):
            if _QUALIFIES[name](state.hands[seat], rank_counts(state.hands[seat])):
                return seat, name
    return None
