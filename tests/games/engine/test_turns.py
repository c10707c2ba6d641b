"""Turn rules that the worked games leave out."""

import pytest

from games.engine.cards import card_set, cards_in
from games.engine.deal import deal
from games.engine.rulesets import rules_for
from tests.games.engine.positions import cards, move, plays, position, refusal


def test_when_the_opener_resigns_the_next_seat_leads_anything():
    state = position("3S 9S | 4S KH | 5S", "0 resign", opener=None)
    assert (state.turn, state.trick, plays(state, 1)) == (1, 1, ["4S", "KH"])


def test_the_opener_is_still_bound_after_another_seat_resigns():
    assert plays(position("3S 9S | 4S | 5S", "1 resign", opener=None), 0) == ["3S"]


def test_a_resigned_seat_s_play_stays_and_the_lead_passes_on():
    state = position("3S 9S | 4S | 5S", "0 9S, 0 resign, 1 pass")
    assert (state.turn, state.table.seat) == (2, 0)
    assert position("3S 9S | 4S | 5S", "0 9S, 0 resign, 1 pass, 2 pass").turn == 1


def test_a_seat_that_declined_may_not_jump_in_until_a_new_play():
    game = {"ruleset": "street", "pass_locks_out": False}
    hands = "3S 4S | 9S 9H | 5S 5H | 6S 6H"
    assert plays(position(hands, "0 3S, 1 pass", **game), 1) == []
    assert plays(position(hands, "0 3S, 1 pass, 2 5S", **game), 1) == ["9S", "9H"]


def test_an_interrupt_clears_the_seat_s_own_lock():
    hands = "3S 9H | 4S 4C 5S 5C 6S 6C 7S 7C KS | 3D 2H"
    state = position(hands, "0 9H, 1 pass, 2 2H, 1 4S 4C 5S 5C 6S 6C 7S 7C", "southern")
    assert (state.turn, state.locked_out) == (2, frozenset())


def test_a_peek_keeps_the_hand_as_it_was():
    state = position("3S 4S | 9S 9H", "0 peek 1, 0 3S, 1 9S", "street")
    assert state.peeks == ((0, 1, cards("9S 9H"), 1),)


def test_the_previous_winner_takes_the_eighteenth_card():
    hands = deal(list(range(52)), 3, rules_for("classic"), opener=2)
    assert [len(cards_in(hand)) for hand in hands] == [17, 17, 18]
    assert hands[2] & card_set([51])


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS", "dragon"),
        ("10S 10C JS JC QS QC KS KC AS AC", "five_pair_run"),
        ("JS JC QS QC KS KC AS AC 2S 2C", None),
        ("3S 3C 3D 3H 5S 5C 5D 7S 7C 9S 9C JS JC", "six_pairs"),
        ("3S 3C 3D 5S 5C 5D 7S 7C 7D 9S 9C 9D KS", None),
    ],
)
def test_instant_wins(hand, name):
    result = position(f"4H | {hand}", ruleset="southern").result
    assert (result and result.instant_win) == name


def test_between_equal_instant_wins_the_first_from_the_opener_wins():
    hands = "3S 3C 4S 4C 5S 5C 6S 6C 7S 7C | KH | 3D 3H 4D 4H 5D 5H 6D 6H 7D 7H"
    assert position(hands, ruleset="southern", opener=1).result.winner == 2


@pytest.mark.parametrize(
    ("state", "text", "detail"),
    [
        (
            position("3S KS KH | 9S 9H", "0 KS KH"),
            "1 9S 9H",
            "A pair of 9s (9S 9H) does not beat a pair of kings (KS KH): "
            "the top card must be higher.",
        ),
        (
            position("3S 5H | 5D", "0 5H"),
            "1 5D",
            "A single 5 (5D) does not beat a single 5 (5H): at the same rank the top card's suit "
            "decides, and suits rise from spades to clubs, diamonds and hearts.",
        ),
        (
            position("3S 2S | 4D", "0 2S"),
            "1 4D",
            "A single 4 (4D) does not beat a single two (2S): twos are the highest cards, "
            "above aces.",
        ),
        (
            position("3S 2S | 4D 4H", "0 2S", "southern"),
            "1 4D 4H",
            "A pair of 4s (4D 4H) does not beat a single two (2S): play a single that is higher, "
            "or chop with a quad or a run of 3 pairs or a run of 4 pairs.",
        ),
        (
            position("3S 4S 5D 9H | 6S", "0 3S 4S 5D"),
            "1 6S",
            "A single 6 (6S) does not beat a run of 3 (3S 4S 5D): play a run of 3 that is higher.",
        ),
        (
            position("3S 5S | 9H | 6S 7S", "0 3S, 1 pass, 2 6S", "southern"),
            "1 9H",
            "You passed in this trick, so you cannot play a single 9 (9H) until it ends. "
            "After a pass you may only chop, with a run of 4 pairs.",
        ),
        (
            position("3S 5S | 9H", "0 5S", "northern"),
            "1 9H",
            "A single 9 (9H) does not beat a single 5 (5S): you must follow suit (S).",
        ),
        (
            position("KS AS 2S | 9H"),
            "0 KS AS 2S",
            "KS AS 2S is not a combination: a run may not hold a two.",
        ),
        (
            position("3S 9S | 9H", opener=None),
            "0 9S",
            "The first play of the game must hold your lowest card, 3S.",
        ),
    ],
)
def test_a_refusal_names_the_cards_and_the_rule(state, text, detail):
    assert refusal(state, move(text)).detail == detail
