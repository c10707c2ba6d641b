"""What holds in every game, over seeded random rules, seats and deals."""

import random
from collections import Counter
from itertools import combinations

import pytest

from games.engine.cards import card_set, cards_in
from games.engine.legality import can_pass, legal_plays
from games.engine.notation import you_json
from games.engine.payments import most_at_risk
from games.engine.play import apply, played, timeout_move
from games.engine.rulesets import RULESETS, rules_for
from games.engine.state import NO_MARKS, Move
from games.engine.view import seat_view
from tests.games.engine.positions import random_game, random_move, random_start, refusal


@pytest.mark.parametrize("ruleset", [*RULESETS, "random options"])
def test_games_end_with_every_card_place_and_stake_accounted_for(ruleset):
    rng = random.Random(ruleset)
    for _ in range(100 if ruleset in RULESETS else 600):
        state = random_start(rng, rules_for(ruleset) if ruleset in RULESETS else None)
        seats = range(len(state.hands))
        dealt = sorted(card for hand in state.hands for card in cards_in(hand))
        gone = []
        while not state.result:
            assert state.move_count < 300
            assert legal_plays(state, state.turn) or can_pass(state, state.turn)
            on_timeout = timeout_move(state, state.turn)
            assert len(on_timeout.cards) <= 1
            assert not refusal(state, on_timeout)
            assert not refusal(state, Move(state.turn, "resign"))
            move = random_move(rng, state)
            before, state = state, apply(state, move)
            gone += cards_in(played(before, move, state).cards)
            assert sorted(gone + [c for hand in state.hands for c in cards_in(hand)]) == dealt
        assert len(set(dealt)) == len(dealt)
        assert sorted(state.result.places) == [seat + 1 for seat in seats]
        assert sum(state.result.stakes_won(seat) for seat in seats) == 0
        assert all(p.stakes > 0 and p.payer != p.payee for p in state.result.payments)
        for seat in seats:
            paid = sum(p.stakes for p in state.result.payments if p.payer == seat)
            assert paid <= most_at_risk(state.rules, len(seats))


def test_random_games_reach_every_kind_of_payment():
    rng = random.Random(1)
    results = [list(random_game(rng))[-1].result for _ in range(400)]
    reasons = Counter(payment.reason for result in results for payment in result.payments)
    assert len(reasons) == 8
    assert min(reasons.values()) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_legal_plays_are_exactly_the_subsets_that_the_engine_accepts(seed):
    rng = random.Random(seed)
    states = list(random_game(rng, rules_for("classic") if seed < 3 else None))
    bombed = [s for s in states if s.table and s.rules.bombs_against(s.table.play.target)]
    for state in states[:1] + bombed[:2] + rng.sample(states, min(4, len(states))):
        for seat, hand in enumerate(state.hands):
            # All 8,192 subsets of 13 cards are quick to try; those of 18 are not.
            kept = cards_in(hand)[:13] if seat == state.turn else cards_in(hand)[:10]
            hands = list(state.hands)
            hands[seat] = card_set(kept)
            smaller = state._replace(hands=tuple(hands))
            subsets = (s for size in range(len(kept) + 1) for s in combinations(kept, size))
            accepted = [s for s in subsets if not refusal(smaller, Move(seat, "play", s))]
            accepted.sort(key=lambda subset: (len(subset), subset[::-1]))
            assert [cards_in(play) for play in legal_plays(smaller, seat)] == accepted


def redealt(rng, state, seat):
    """The same position with every card that the seat cannot see dealt anew."""
    pool = [card for s in state.seats_after(seat) for card in cards_in(state.hands[s])]
    rng.shuffle(pool)
    hands = [
        hand if s == seat else card_set(pool.pop() for _ in range(hand.bit_count()))
        for s, hand in enumerate(state.hands)
    ]
    return state._replace(hands=tuple(hands), marks=NO_MARKS)


def test_redealing_hidden_cards_changes_nothing_that_a_seat_is_shown():
    rng = random.Random(2)
    for _ in range(100):
        for state in random_game(rng):
            if state.result:
                break
            move = random_move(rng, state)
            twin = redealt(rng, state, move.seat)
            assert seat_view(twin, move.seat) == seat_view(state, move.seat)
            assert you_json(seat_view(twin, move.seat)) == you_json(seat_view(state, move.seat))
            after = apply(state, move)
            if move.action != "peek" and not after.result:
                assert seat_view(apply(twin, move), move.seat) == seat_view(after, move.seat)
            guess = Move(move.seat, "play", (rng.randrange(52),))
            assert str(refusal(twin, guess)) == str(refusal(state, guess))
