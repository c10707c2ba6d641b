"""The reasons for payments, over seeded random games."""

import random
from collections import Counter

from games.engine.cards import card_set, cards_in
from games.engine.play import apply, played
from games.engine.reckoning import cost_of_resigning, reckon_game
from games.engine.rulesets import rules_for
from games.engine.state import Move
from tests.games.engine.positions import move, position, random_move, random_start, refusal


def play_on(rng, state, history, moves=1000):
    while moves and not state.result:
        made, moves = random_move(rng, state), moves - 1
        before, state = state, apply(state, made)
        history.append(played(before, made, state))
    return state


def test_the_lines_are_the_payments_and_each_adds_up():
    rng, seen = random.Random(3), Counter()
    for n in range(300):
        history = []
        start = random_start(rng, [rules_for("southern_full"), rules_for("southern"), None][n % 3])
        end = play_on(rng, start, history)
        lines = reckon_game(end, history)
        assert tuple(line.payment for line in lines if line.payment.stakes) == end.result.payments
        for line in lines:
            if line.payment.reason in ("chop", "leftover", "cards", "three_of_spades"):
                assert sum(item.stakes for item in line.items) * line.times == line.owed
            assert (line.payment.stakes < line.owed) == bool(line.relief)
            seen[line.relief] += 1
    assert seen.keys() >= {None, "cap"}


def test_resigning_costs_what_was_quoted():
    rng, checked = random.Random(4), Counter()
    for n in range(200):
        rules = rules_for(["classic", "southern", "southern_count", "northern"][n % 4])
        history, start = [], random_start(rng, rules)
        state = play_on(rng, start, history, moves=rng.choice([0, 3, 20]))
        made = Move(rng.randrange(len(state.hands)), "resign")
        # A chop in the present trick may yet be chopped in turn.
        if refusal(state, made) or any(chop.trick == state.trick for chop in state.chops):
            continue
        quoted = [line.payment for line in cost_of_resigning(state, made.seat, history)]
        end = play_on(rng, apply(state, made), history)
        paid = [payment for payment in end.result.payments if payment.payer == made.seat]
        assert [p[2:] for p in quoted if p.stakes] == [p[2:] for p in paid]
        checked.update(payment.reason for payment in paid)
    assert checked.keys() >= {"frozen", "leftover", "cards", "place", "loser"}


def test_the_cost_of_resigning_tells_nothing_of_other_hands():
    rng, quoted = random.Random(5), 0
    for n in range(150):
        history, start = [], random_start(rng, rules_for("southern_full") if n % 2 else None)
        state = play_on(rng, start, history, moves=rng.choice([0, 3, 20]))
        seat = rng.randrange(len(state.hands))
        if refusal(state, Move(seat, "resign")):
            continue
        others = state.seats_after(seat)
        hidden, hands = [c for s in others for c in cards_in(state.hands[s])], list(state.hands)
        rng.shuffle(hidden)
        for other in others:
            hands[other] = card_set([hidden.pop() for _ in range(hands[other].bit_count())])
        # Who would cover follows from hidden cards too.
        marks = state.marks._replace(passer=others[0], feeder=others[0])
        lines = cost_of_resigning(state, seat, history)
        redealt = state._replace(hands=tuple(hands), marks=marks)
        assert cost_of_resigning(redealt, seat, history) == lines
        quoted += bool(lines)
    assert quoted > 50


def test_a_debt_that_is_waived_is_listed_with_the_reason():
    def reliefs(hands, moves):
        state, history = position(hands, ruleset="southern"), []
        for made in map(move, moves.split(",")):
            before, state = state, apply(state, made)
            history.append(played(before, made, state))
        lines = reckon_game(state, history)
        return [(line.payment.reason, line.relief) for line in lines if not line.payment.stakes]

    assert reliefs("3S | 4S 2H | 5S", "0 3S") == []
    cut_short = reliefs("3S 9S | 4S 2H | 5S", "0 3S, 1 4S, 2 pass, 0 9S")
    assert cut_short == [("leftover", "cut_short")]
    moves = "0 3S, 1 4S, 2 5S, 0 2S, 1 9S 9C 9D 9H"
    assert reliefs("3S 2S | 4S 9S 9C 9D 9H | 5S 6S", moves) == [("chop", "went_out")]
