"""The customs, beyond the worked games."""

import pickle
import random
from collections import Counter

import pytest

from games.engine.cards import card_set
from games.engine.legality import legal_plays
from games.engine.notation import result_json, you_json
from games.engine.payments import most_at_risk
from games.engine.play import apply, start
from games.engine.rulesets import rules_for
from games.engine.snapshot import from_snapshot, to_snapshot
from games.engine.state import NO_MARKS
from games.engine.view import seat_view
from tests.games.engine.positions import position, random_move

LAST_CARD = {"scoring": "per_card", "loss_cap": 50, "covers": ["last_card"]}
FULL = {"ruleset": "southern_full"}


def paid(state):
    """Such as `0>1 3 cards for 2`."""
    return ", ".join(
        f"{p['from']}>{p['to']} {p['stakes']} {p['reason']}"
        + (f" for {p['for']}" if "for" in p else "")
        for p in result_json(state.result, 1)["payments"]
    )


@pytest.mark.parametrize(
    ("hands", "moves", "options", "payments"),
    [
        pytest.param(
            "3S KH | 4D | 5D 6D", "0 KH, 1 pass, 2 pass, 0 3S, 1 4D",
            {"three_of_spades_win": 3, "loss_cap": 9},
            "2>0 3 loser, 2>1 1 loser",
            id="the three multiplies only what the winner is paid, after play has gone on",
        ),
        pytest.param(
            "KH | 3S AH | 5D 6D", "0 KH, 1 AH, 2 pass, 1 3S",
            {"three_of_spades_win": 3, "loss_cap": 9},
            "2>0 1 loser, 2>1 1 loser",
            id="coming second with the three changes nothing",
        ),
        pytest.param(
            "KH | AH | 3S 6D", "0 KH, 1 AH",
            {"three_of_spades_left": 4, "loss_cap": 9},
            "2>0 1 loser, 2>1 1 loser, 2>1 4 three_of_spades",
            id="a three that is left is paid to the seat above",
        ),
        pytest.param(
            "KH | AH | 3S 6D", "0 KH, 1 resign",
            {"three_of_spades_left": 4, "loss_cap": 9},
            "1>0 1 loser, 1>2 1 loser",
            id="a seat that is spared its leftovers is spared the three",
        ),
        pytest.param(
            "9S 4H | KD 6C | 3S 2H | AD", "0 9S, 3 resign, 1 pass, 2 pass, 0 4H",
            FULL | {"loss_cap": 200},
            "3>0 26 frozen, 1>0 26 frozen for 2, 1>0 10 leftover for 2, "
            "1>0 5 three_of_spades for 2, 1>0 26 frozen",
            id="the first passer covers all that is owed, but not for a seat that resigned",
        ),
        pytest.param(
            "9S 4H | KD 6C | 5S", "0 9S, 1 pass, 2 pass, 1 resign, 0 4H",
            FULL,
            "1>0 26 frozen, 1>0 26 frozen for 2",
            id="resigning does not escape a cover",
        ),
        pytest.param(
            "9S AH | KD 6C | 5S 10S", "0 9S, 1 pass, 2 10S, 0 AH",
            FULL,
            "1>0 26 frozen, 2>0 1 cards",
            id="nobody covers unless the whole table is frozen",
        ),
        pytest.param(
            "4S KD | 9H | 5C 6C", "0 4S, 1 pass, 2 5C, 0 pass, 1 9H",
            LAST_CARD | {"pass_locks_out": False},
            "0>1 1 cards, 2>1 1 cards",
            id="the winner beat another seat's single",
        ),
        pytest.param(
            "4S KD | 9H | 5C 6C", "0 4S, 0 resign, 1 pass, 2 pass, 1 9H",
            LAST_CARD,
            "0>1 1 cards, 2>1 2 cards",
            id="the winner led its last card",
        ),
        pytest.param(
            "4S KD | 5C 6C | 9H | 7C", "0 4S, 1 resign, 2 9H",
            LAST_CARD,
            "1>2 2 cards, 0>2 1 cards, 3>2 1 cards",
            id="the winner was not yet next",
        ),
        pytest.param(
            "4S KD | 9H | 5C 6C", "0 4S, 1 9H",
            LAST_CARD | {"opener": None},
            "2>1 2 cards, 0>1 1 cards",
            id="the opener had to play its lowest card",
        ),
    ],
)  # fmt: skip
def test_who_pays(hands, moves, options, payments):
    assert paid(position(hands, moves, **options)) == payments


def test_a_seat_is_warned_of_each_move_that_could_make_it_cover():
    def warning(state):
        return you_json(seat_view(state, state.turn)).get("would_cover")

    hands = "9S 4H 5H | 6C 10S KD | JD"
    assert warning(position(hands, "0 9S", **FULL)) == {"pass": True, "plays": [["10S"]]}
    assert warning(position(hands, **FULL)) == {"pass": False, "plays": []}
    assert warning(position(hands, "0 9S", "southern_count")) is None
    # Seat 1 has passed, so it cannot go out on this trick.
    locked = position("4S 10S KD | JD | 5C 6C 7D", "0 4S, 1 pass, 2 5C", **FULL)
    assert warning(locked) == {"pass": False, "plays": []}


def test_a_cover_counts_in_equality_and_survives_being_stored():
    state = position("4S KD | 9H | 5C 6C 7D", "0 4S", **LAST_CARD)
    assert state.marks.feeder == 0
    assert state != state._replace(marks=NO_MARKS)
    ended = position("4S KD | 9H | 5C 6C 7D", "0 4S, 1 9H", **LAST_CARD)
    assert ended.result.payments[0] == (0, 1, 3, "cards", 2)
    assert to_snapshot(ended)["result"][1] == [[0, 1, 3, "cards", 2], [0, 1, 1, "cards"]]
    for copy in (from_snapshot(to_snapshot(ended), ended.rules), pickle.loads(pickle.dumps(ended))):
        assert (paid(copy), copy.marks) == ("0>1 3 cards for 2, 0>1 1 cards", ended.marks)


def coverer_by_the_book(steps, end):
    """The rule as the docs word it, read off the whole game afterwards."""
    winner, seats = end.result.winner, len(end.hands)
    if end.seat_states.count("frozen") == seats - 1:
        passers = (m.seat for s, m in steps if m.action == "pass" and legal_plays(s, m.seat))
        return "frozen", next(passers, None)
    plays = [(state, move) for state, move in steps if move.action == "play"]
    if end.rules.plays_on or end.hands[winner] or not plays[-1][0].table:
        return None, None
    (state, beaten), (_, last) = plays[-2:]
    was_next = next(filter(state.in_play, state.seats_after(beaten.seat))) == winner
    singles = [cards for cards in legal_plays(state, beaten.seat) if cards.bit_count() == 1]
    if len(last.cards) == 1 and was_next and max(singles) > card_set(beaten.cards):
        return "last_card", beaten.seat
    return None, None


def test_in_random_endings_the_right_seat_covers_and_pays_no_more_than_its_hold():
    rng, seen = random.Random(6), Counter()
    for _ in range(2500):
        options = {flag: rng.random() < 0.3 for flag in ("jump_in", "follow_suit")} | {
            "pass_locks_out": rng.random() < 0.7,
            "scoring": rng.choice(["per_card", "per_card", "winner_takes_all", "ranked"]),
            "loss_cap": rng.choice([30, 1000]),
        }
        rules, seats = rules_for("southern_full", options), rng.randint(3, 4)
        deck = rng.sample(range(52), 52)
        hands = [card_set(deck[4 * seat :][: rng.randint(1, 4)]) for seat in range(seats)]
        state, steps = start(rules, hands, rng.choice([None, 0])), []
        while not state.result:
            steps.append((state, random_move(rng, state)))
            state = from_snapshot(to_snapshot(apply(*steps[-1])), rules)
        custom, coverer = coverer_by_the_book(steps, state)
        resigned = {move.seat for _, move in steps if move.action == "resign"}
        payments = state.result.payments
        for payment in payments:
            debtor = payment.payer if payment.covered is None else payment.covered
            covered = payment.reason != "chop" and debtor not in resigned
            assert payment.payer == (coverer if covered and coverer is not None else debtor)
            seen[custom] += payment.payer != debtor
        assert sum(map(state.result.stakes_won, range(seats))) == 0
        for seat in range(seats):
            assert sum(p.stakes for p in payments if p.payer == seat) <= most_at_risk(rules, seats)
    assert min(seen["frozen"], seen["last_card"]) > 50
