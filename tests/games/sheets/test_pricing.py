"""A described hand is priced as the engine prices the game, or is refused with the reason."""

import random
from collections import Counter
from itertools import groupby

import pytest

from games.engine.cards import names
from games.engine.customs import covering_seat
from games.engine.payments import Held, leftovers
from games.engine.play import apply, played
from games.engine.rulesets import RULESETS, rules_for
from games.engine.state import Move
from games.sheets import possibility, pricing
from games.sheets.schemas.inputs import NewHand
from games.sheets.settling import settle
from tests.games.engine.positions import random_move, random_start
from tienlen_service.plumbing.http.fields import validated
from tienlen_service.plumbing.problems import Problem

NAMES = ["An", "Bình", "Chi", "Dũng"]


def priced(body, rules, seats):
    described = validated(NewHand, body)["described"]
    possibility.check(described, rules, NAMES[:seats])
    return tuple(line.payment for line in pricing.price(described, rules) if line.payment.stakes)


def play_out(rng, rules):
    """With no resignation. In some games all but one pass much, so that seats are frozen."""
    state, history = random_start(rng, rules), []
    shy = rng.random() < 0.2 and set(state.seats_after(state.turn or 0)[: rng.randint(1, 3)])
    while not state.result:
        move = random_move(rng, state)
        if shy and state.table and state.turn in shy:
            move = Move(state.turn, "pass")
        if move.action != "resign":
            before, state = state, apply(state, move)
            history.append((played(before, move, state), not state.hands[move.seat]))
    return state, history


def describe(end, history, *, briefly):
    """Briefly is as the page does it: a count, the twos, and bombs only by their shapes."""
    rules, result = end.rules, end.result
    if result.instant_win:
        return {"places": list(result.places), "instant_win": result.instant_win}
    plays = [(move, out) for move, out in history if move.action == "play"]
    chops = []
    for _, trick in groupby(plays, key=lambda each: each[0].trick):
        trick = list(trick)
        bombs = [n for n, (move, _) in enumerate(trick) if n and move.shape in rules.bomb_shapes]
        if bombs:
            chain = [chop_play(*each, rules, briefly) for each in trick[bombs[0] - 1 :]]
            chops.append([*chain[:-1], {"seat": chain[-1]["seat"]}] if briefly else chain)
    covering = covering_seat(end)
    return {
        "places": list(result.places),
        "left": [left(hand, rules) if briefly else names(hand) for hand in end.hands],
        "frozen": [seat for seat, state in enumerate(end.seat_states) if state == "frozen"],
        "chops": chops,
        "last_play": [names(move.cards) for move, _ in plays if move.seat == result.winner][-1]
        if not briefly or end.marks.won_with_three
        else None,
        "covered_by": covering,
    }


def chop_play(move, out, rules, briefly):
    by_shape = briefly and move.shape in rules.bomb_shapes
    what = {"shape": move.shape.name} if by_shape else {"cards": names(move.cards)}
    return {"seat": move.seat, "out": out} | what


def left(hand, rules):
    found = [play for play, _ in leftovers(Held(0, hand), rules)]
    cards = [card for play in found if play.is_twos for card in names(play.cards)]
    bombs = [play.shape.name for play in found if not play.is_twos]
    # The three of spades may be part of a bomb, so it is named beside the bomb's shape.
    return {"count": hand.bit_count(), "cards": cards + ["3S"] * (hand & 1), "bombs": bombs}


def compare(seed, games, ruleset=None):
    rng, seen = random.Random(seed), Counter()
    for _ in range(games):
        end, history = play_out(rng, ruleset and rules_for(ruleset))
        for briefly in (False, True):
            body = describe(end, history, briefly=briefly)
            assert priced(body, end.rules, len(end.hands)) == end.result.payments, body
        seen.update(payment.reason for payment in end.result.payments)
        seen["covered"] += any(payment.covered is not None for payment in end.result.payments)
        seen["three"] += end.marks.won_with_three
        seen["excused"] += any(chop.excused for chop in end.chops)
        seen["chopped in turn"] += any(len(plays) > 2 for plays in body.get("chops", ()))
    return +seen


@pytest.mark.parametrize("ruleset", [*RULESETS, None])
def test_the_hand_that_describes_a_game_gives_its_payments(ruleset):
    assert compare(1, 15 if ruleset else 80, ruleset)


@pytest.mark.slow
def test_so_it_does_for_thousands_of_games():
    seen = sum((compare(2, 250, name) for name in RULESETS), compare(2, 2500))
    assert len(seen) == 12, seen


def chop(*plays):
    return {"chops": [[{"seat": seat, "cards": cards} for seat, cards in plays]]}


QUAD = "9S 9C 9D 9H"
COUNTS = [[], {"count": 2}, {"count": 3}]


@pytest.mark.parametrize(
    ("ruleset", "hand", "field", "reason"),
    [
        ("southern", {"places": [1, 1, 3]}, "places", "a place of its own"),
        ("southern", {"places": [1, 2]}, "places", "from 1 to 3"),
        ("southern", {"left": [[], []]}, "left", "each of the 3 seats"),
        ("southern", {"left": [["2H"], [], []]}, "left", "An went out"),
        ("southern", {"left": [[], ["2H"], []]}, "left", "Bình went out"),
        ("southern", {"left": [[], [], "2H 2H"]}, "left", "given twice"),
        ("southern", {"left": [[], [], {"count": 14}]}, "left", "more than 13"),
        ("southern", {"left": [[], [], {"count": 13}]}, "left", "Chi played no card"),
        ("southern", {"left": [[], [], {"count": 3, "bombs": ["quad"]}]}, "left", "more are named"),
        ("southern", {"left": [[], [], {"count": 5}], "frozen": [2]}, "left", "holds all 13"),
        ("southern_count", {}, "left", "that Bình has left"),
        ("southern_count", {"left": [[], "2H", "2H"]}, "left", "2H is in two places"),
        ("northern", {"left": [[], "5S", {"bombs": ["pair_run:3"]}]}, "left", "no runs of pairs"),
        ("classic", {"frozen": [2]}, "frozen", "Nobody is frozen"),
        ("southern", {"frozen": [0]}, "frozen", "The winner"),
        ("southern", {"frozen": [1]}, "frozen", "last places"),
        ("southern", {"frozen": [3]}, "frozen", "no seat 3"),
        ("southern", {"frozen": [2, 2]}, "frozen", "twice"),
        ("southern", chop((0, "2H"), (0, QUAD)), "chops", "their own"),
        ("southern", chop((0, "AH"), (1, QUAD)), "chops", "nothing chops"),
        ("southern", chop((0, "2S"), (1, "2H")), "chops", "does not chop"),
        ("southern", chop((0, QUAD), (1, "5S 5C 5D 5H")), "chops", "does not chop"),
        ("southern", chop((0, "2H"), (1, "9S 9C 9D 8H")), "chops", "not a combination"),
        ("southern", chop((2, "2H"), (1, QUAD)) | {"frozen": [2]}, "chops", "Chi is frozen"),
        ("southern", chop((0, "2H"), (1, QUAD)) | {"left": [[], [], "2H"]}, "chops", "two places"),
        ("southern", {"chops": [[{"seat": 0}, {"seat": 1}]]}, "chops", "or the shape"),
        (
            "southern",
            {"chops": [[{"seat": 2, "cards": "2H", "out": True}, {"seat": 1}]]},
            "chops",
            "Chi did not go out",
        ),
        ("classic", {"instant_win": "dragon"}, "instant_win", "no instant win"),
        ("southern", {"instant_win": "dragon", "frozen": [2]}, "instant_win", "No card is played"),
        ("northern", {"left": COUNTS, "last_play": "2H"}, "last_play", "with a two"),
        ("southern", {"covered_by": 1}, "covered_by", "Bình cannot cover"),
        ("southern_full", {"left": COUNTS, "covered_by": 0}, "covered_by", "Only a loser"),
    ],
)
def test_an_impossible_hand_is_refused_by_name(ruleset, hand, field, reason):
    with pytest.raises(Problem) as refusal:
        priced({"places": [1, 2, 3]} | hand, rules_for(ruleset), 3)
    assert list(refusal.value.extra["errors"]) == [field]
    assert reason in refusal.value.detail


def test_settling_squares_everyone_in_fewer_payments_than_seats():
    rng = random.Random(1)
    for _ in range(300):
        totals = [rng.randint(-9, 9) for _ in range(rng.randint(1, 3))]
        totals.append(-sum(totals))
        payments = list(settle(totals))
        assert len(payments) < len(totals)
        for payer, payee, stakes in payments:
            assert totals[payer] < 0 < min(stakes, totals[payee])
            totals[payer] += stakes
            totals[payee] -= stakes
        assert not any(totals)
