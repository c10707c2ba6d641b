"""That the reason given for a mistake is true of its position."""

import random
import re

import pytest

from games.engine.cards import TWOS
from games.engine.combinations import combination_of
from games.engine.legality import legal_plays
from games.engine.play import apply
from games.engine.state import Move
from games.review.positions import positions
from tests.games.engine.positions import cards, move, position, random_move, random_start

MANY = "4H 6H 8H 10H QH KH"


def reason(hands, moves, best, **terms):
    """For the last of the moves."""
    made = [move(text) for text in moves.split(",")]
    return positions(position(hands, **terms), made)[len(made)].reason_against(cards(best))


@pytest.mark.parametrize(
    ("hands", "moves", "best", "code", "named"),
    [
        (f"3S 3C | {MANY}", "0 3S", "3S 3C", "missed_going_out", ""),
        ("3S 9D AH | KS", "0 3S", "AH", "let_last_card_out", "3S"),
        ("3S 9D 9H | KS", "0 3S", "9D 9H", "let_last_card_out", "3S"),
        ("3S 5D | 4S 9D AH", "0 3S, 1 pass", "AH", "let_last_card_out", "Passing"),
        (f"3S {MANY} | 4S 9D AH | KS", "0 3S, 1 pass", "AH", "let_last_card_out", "3S"),
        ("KS 4D 5D 6D | 3S 7D 2S", "0 KS, 1 pass", "2S", "kept_two_too_long", "3 cards"),
        (f"3S 7D 9C 2H | {MANY}", "0 2H", "3S", "spent_two_early", "3 cards"),
        (f"3S 5S 5C 5D 5H | {MANY}", "0 5S 5C", "3S", "broke_bomb", "5S 5C 5D 5H"),
        (f"3S 4S 5D 6C JS | {MANY}", "0 5D", "JS", "broke_run", "3S 4S 5D 6C"),
        (f"3S 4S 5D 6C JS | {MANY}", "0 3S 4S 5D", "3S 4S 5D 6C", "broke_run", "3S 4S 5D 6C"),
        (f"3S 7S 7D JS | {MANY}", "0 7S", "3S", "broke_set", "7S 7D"),
        (f"{MANY} | 3S 5D 2H", "0 KH, 1 pass", "2H", "passed_up_lead", ""),
        (f"{MANY} | 3S 5D JC", "0 4H, 1 pass", "5D", "passed_up_discard", ""),
    ],
)
def test_each_reason(hands, moves, best, code, named):
    found = reason(hands, moves, best)
    assert (found.code, named in found.detail) == (code, True)


@pytest.mark.parametrize(
    ("hands", "moves", "best"),
    [
        (f"3S 7D JS | {MANY}", "0 JS", "3S"),
        # The run is only a card shorter; is still there in another suit; is broken by both.
        (f"3S 4S 5D 6C JS | {MANY}", "0 3S", "JS"),
        (f"3S 4S 5D 5C JS | {MANY}", "0 3S 4S 5D", "3S 4S 5C"),
        (f"3S 4S 5D JS | {MANY}", "0 4S", "5D"),
        # Nothing that is out beats either ace.
        ("3S AD AH 2S 2C 2D 2H | KS", "0 AD", "AH"),
        # The seat on one card has passed, and is out of the trick.
        (f"3S {MANY} | 3D | 4S 9D AH", "0 3S, 1 pass, 2 4S", "AH"),
        # The better play was no free discard, and could be beaten.
        (f"{MANY} | 5S 5D JC", "0 4H, 1 pass", "5S"),
    ],
)
def test_none_is_made_up(hands, moves, best):
    assert reason(hands, moves, best) is None


def test_in_the_north_only_the_same_suit_lets_a_last_card_out():
    hands, moves = "3D KS AS 2S 2C 2D 2H 9H | 5C", "0 KS"
    assert reason(hands, moves, "AS").code == "let_last_card_out"
    assert reason(hands, moves, "AS", ruleset="northern") is None


def test_in_the_north_a_two_of_any_suit_can_take_the_lead_from_an_ace():
    moves, terms = "0 4S, 1 pass", {"ruleset": "northern"}
    assert reason(f"4S {MANY} | 3D AS 2S", moves, "AS", **terms).code == "passed_up_discard"
    assert reason(f"4S {MANY} | 3D AS 2S 2C 2D 2H", moves, "AS", **terms).code == "passed_up_lead"


@pytest.mark.parametrize(("last_card", "is_let_out"), [("4S", False), ("KS", True), ("2S", False)])
def test_a_last_card_that_was_peeked_at_is_let_out_only_if_it_really_is(last_card, is_let_out):
    found = reason(f"3S 9D AH | {last_card}", "0 peek 1, 0 9D", "AH", ruleset="street")
    assert (found and found.code) == ("let_last_card_out" if is_let_out else None)


def test_any_reason_holds_of_the_real_hands_and_names_no_hidden_card():
    rng, codes = random.Random(3), set()
    for _ in range(25):
        state = dealt = random_start(rng)
        moves = []
        while not state.result:
            moves.append(random_move(rng, state))
            state = apply(state, moves[-1])
        for at in positions(dealt, moves).values():
            others = [play for play in at.view.legal_plays if play != at.made]
            if at.move.action in ("play", "pass") and others:
                best = rng.choice(others)
                if found := at.reason_against(best):
                    check(found, at, best)
                    codes.add(found.code)
    assert len(codes) == 9


def check(found, at, best):
    state, seat = at.state, at.move.seat
    hand = state.hands[seat]
    rivals = [other for other in state.seats_after(seat) if state.in_play(other)]
    fewest = min(state.hands[other].bit_count() for other in rivals)
    named = cards(" ".join(re.findall(r"\b(?:10|[2-9JQKA])[SCDH]\b", found.detail)))
    assert not named & ~hand & ~(state.table.play.cards if state.table else 0)
    after_best = apply(state, Move.play(seat, best))
    if found.code == "missed_going_out":
        assert not after_best.hands[seat]
    elif found.code == "let_last_card_out":
        assert fewest == 1
    elif found.code == "kept_two_too_long":
        assert best & TWOS
        assert not at.made & TWOS
        assert f"only {fewest} card" in found.detail
    elif found.code == "spent_two_early":
        assert at.made & TWOS
        assert not best & TWOS
    elif found.code.startswith("broke"):
        assert combination_of(named, state.rules)
        assert named & at.made
        assert named & ~at.made
    else:
        assert not at.made
    if found.code == "passed_up_lead":
        shape = after_best.table.play.shape if after_best.table else None
        replies = [play for other in rivals for play in legal_plays(after_best, other)]
        assert not shape or shape not in [combination_of(r, state.rules).shape for r in replies]
