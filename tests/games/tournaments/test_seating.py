import random
from collections import Counter
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.proof.tournaments.seating import draw
from games.proof.tournaments.standings import Score

seeded = settings(derandomize=True, deadline=None, max_examples=25, database=None)


def league(entrants, size, rounds, seed=b"seed"):
    """Each round's tables, with scores that wander as in play."""
    luck, earlier = random.Random(seed), []
    scores = dict.fromkeys(range(1, entrants + 1), Score())
    for round in range(rounds):
        tables = draw(seed + bytes([round]), scores, size, earlier)
        yield tables, list(earlier)
        earlier += tables
        scores = {entry: Score(s.stakes + luck.randint(-3, 3)) for entry, s in scores.items()}


def pairs(tables):
    return Counter(p for table in tables for p in combinations(sorted(filter(None, table)), 2))


def repeats(tables, met):
    return sum(met[pair] for pair in pairs(tables))


@seeded
@given(st.integers(2, 24), st.integers(2, 4), st.integers(1, 5), st.binary(max_size=4))
def test_all_sit_once_bots_are_even_and_no_swap_avoids_a_repeat(entrants, size, rounds, seed):
    played = list(league(entrants, size, rounds, seed))
    for tables, _ in played:
        assert sorted(e for table in tables for e in table if e) == list(range(1, entrants + 1))
        assert {len(table) for table in tables} == {size}
        bots = [table.count(None) for table in tables]
        assert max(bots) - min(bots) <= 1
        assert sum(bots) < size
    tables, earlier = played[-1]
    met = pairs(earlier)
    for one, other in combinations(tables, 2):
        for a in filter(None, one):
            for b in filter(None, other):
                swapped = [[{a: b, b: a}.get(e, e) for e in table] for table in (one, other)]
                assert repeats(swapped, met) >= repeats([one, other], met)


@pytest.mark.parametrize("seed", [b"a", b"b", b"c"])
def test_eight_friends_get_the_fewest_repeats_that_any_seating_could_give(seed):
    everyone = set(range(1, 9))
    splits = [[table, everyone - {*table}] for table in combinations(everyone, 4)]
    for tables, earlier in league(8, 4, 6, seed):
        met = pairs(earlier)
        assert repeats(tables, met) == min(repeats(split, met) for split in splits)


def test_a_full_field_never_meets_twice():
    assert set(pairs(t for tables, _ in league(256, 4, 6) for t in tables).values()) == {1}


def test_like_scores_sit_together_with_the_leaders_first():
    scores = {entry: Score(stakes=entry * 7 % 12) for entry in range(1, 13)}
    stakes = [sorted(scores[e].stakes for e in table) for table in draw(b"", scores, 4, [])]
    assert stakes == [[8, 9, 10, 11], [4, 5, 6, 7], [0, 1, 2, 3]]


def test_the_bot_goes_round():
    tables = [table for tables, _ in league(7, 2, 4) for table in tables]
    assert len({max(filter(None, table)) for table in tables if None in table}) == 4


def test_everyone_has_each_seat_in_turn():
    tables = [tables[0] for tables, _ in league(4, 4, 4)]
    assert all(seats in permutations(range(1, 5)) for seats in zip(*tables, strict=True))


def test_the_draw_follows_from_the_seed_alone():
    scores = dict.fromkeys(range(1, 17), Score())
    backwards = dict(reversed(scores.items()))
    assert draw(b"a", scores, 4, []) == draw(b"a", backwards, 4, []) != draw(b"b", scores, 4, [])
