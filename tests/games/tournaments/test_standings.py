from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.state import Payment, Result
from games.proof.tournaments.standings import Score, prizes, ranks

LOSS = Result((2, 1), None, (Payment(0, 1, 3, "loser"),))
INSTANT_LOSS = LOSS._replace(instant_win="four_twos")
GONE = Score(stakes=9, withdrawn=True)


def field(*scores):
    return {n: s if isinstance(s, Score) else Score(s) for n, s in enumerate(scores, 1)}


def test_stakes_rank_then_wins_and_the_withdrawn_come_last():
    scores = field(GONE, Score(1, wins=1), Score(1, wins=2), Score(1, wins=1), -3)
    assert list(ranks(scores).items()) == [(3, 1), (2, 2), (4, 2), (5, 4), (1, 5)]


@pytest.mark.parametrize(
    ("scores", "pot", "expected"),
    [
        (field(3, 2, 1, 0), 40, [20, 12, 8, 0]),
        (field(3, 3, 1, 1), 40, [16, 16, 4, 4]),
        (field(0, 0, 0), 10, [4, 3, 3]),
        (field(1, 2), 80, [30, 50]),
        (field(GONE, 1, 2), 80, [0, 30, 50]),
        (field(GONE, GONE), 10, [5, 5]),
        (field(3, 2, 1), 3, [1, 1, 1]),
    ],
)
def test_prizes(scores, pot, expected):
    assert list(prizes(scores, [50, 30, 20], pot).values()) == expected


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(
    st.lists(st.builds(Score, st.integers(-2, 2), withdrawn=st.booleans()), min_size=2),
    st.sets(st.integers(1, 99), max_size=8),
    st.integers(0, 10**8),
)
def test_prizes_equal_the_pot_and_a_tie_differs_by_a_chip_at_most(scores, cuts, pot):
    edges = [0, *sorted(cuts), 100]
    scores = field(*scores)
    won = prizes(scores, [b - a for a, b in pairwise(edges)], pot)
    assert sum(won.values()) == pot
    assert min(won.values()) >= 0
    assert all(abs(won[a] - won[b]) <= 1 for a in won for b in won if scores[a] == scores[b])


def test_two_timeouts_in_a_row_withdraw_and_an_instant_win_does_not_part_them():
    once = Score().after(LOSS, 0, timed_out=True)
    assert once == Score(stakes=-3, games=1, timeouts_in_a_row=1)
    assert not once.after(LOSS, 0, timed_out=False).after(LOSS, 0, timed_out=True).withdrawn
    twice = once.after(INSTANT_LOSS, 0, timed_out=False).after(LOSS, 0, timed_out=True)
    assert twice.withdrawn
    assert twice.after(LOSS, 1, timed_out=False).withdrawn
