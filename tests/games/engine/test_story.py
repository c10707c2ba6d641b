"""What `tienlen verify` says of a valid record."""

import random
import re
from collections import Counter

import pytest

from games.engine.legality import legal_plays
from games.engine.play import timeout_move
from games.engine.rulesets import rules_for
from games.engine.state import Move
from games.engine.story import tell
from tests.games.engine.positions import random_options
from tests.games.engine.records import random_record
from tests.games.engine.test_verify import kept, rechained


def told(record):
    return "\n".join(tell(record))


def test_swapping_names_changes_only_what_is_marked_unchecked():
    record = kept("southern")
    swapped = record | {"names": record["names"][::-1]}
    for line in set(tell(swapped)) - set(tell(record)):
        assert re.match(r"  seat \d: ", line)
    assert (
        "  seat 0: player 21e0dd46-6e7e-409f-9cf2-544f8a37d836, "
        'client seed "chúc may mắn", unchecked name "lan"\n'
    ) in told(record)
    assert told(record).count("Minh Đức") == 1


def test_rules_that_differ_from_the_named_set_are_listed():
    prices = kept("southern")["header"]["rules"]["penalties"] | {"red_two": 1}
    rules = rules_for("southern", {"penalties": prices, "covers": ["frozen"]})
    assert (
        "southern with house rules, stake 10, dealt at 2026-02-17T00:00:00.000Z\n"
        "Rules that differ from southern\n"
        "  penalties.red_two: 1, instead of 2\n"
        '  covers: ["frozen"], instead of []\n'
        "Clock: 30 s a turn"
    ) in told(random_record(random.Random(1), rules, "southern"))
    assert "ules" not in told(kept("southern"))


@pytest.mark.parametrize("name", ["Southern", None, ["southern"]])
def test_under_an_unknown_name_every_rule_is_listed(name):
    record = kept("southern")
    record["header"]["ruleset"] = name
    assert "no such rule set. The rules were\n  three_player_deal: 13\n" in told(rechained(record))


def test_it_warns_unless_a_person_gave_a_client_seed():
    warning = "the operator could have chosen this deal"
    assert warning in told(random_record(random.Random(1), rules_for("classic"), seeds=("", "")))
    record = kept("southern")
    assert warning not in told(record)
    record["header"]["seats"][0] |= {"player_id": None, "bot": "easy"}
    assert warning in told(rechained(record))


def test_a_chop_is_itemised():
    assert "(chop)\n      2H, chopped by AS AC AD AH at move " in told(kept("southern"))


def test_in_random_games_the_items_add_up_to_the_payment_or_the_story_says_why_not():
    rng, seen = random.Random(4), Counter()
    for n in range(300):
        options = {
            "loss_cap": rng.choice([7, 20, 1000]),
            "scoring": rng.choice(["ranked", "per_card"]),
        }
        rules = rules_for("southern_full", options if n % 4 else random_options(rng))
        story = told(random_record(rng, rules))
        payments = r"\] (seat \d \S+) pays .*\((\d+) × .*\((chop|leftover|cards)\).*((?:\n {6}.*)*)"
        for payer, stakes, reason, items in re.findall(payments, story):
            total = sum(map(int, re.findall(r"(\d+) ×", items)))
            if reason == "cards" and "went out with 3S" in story:
                total *= rules.three_of_spades_win
            assert total >= int(stakes)
            assert total == int(stakes) or f"{payer} reached the loss cap" in story
            seen[reason, total == int(stakes)] += 1
    assert len(seen) == 6


def test_it_says_why_a_seat_covers():
    def lets_the_opener_through(rng, state):
        return Move(state.turn, "pass") if state.table else timeout_move(state, state.turn)

    def feeds_the_next_seat(rng, state):
        plays = legal_plays(state, state.turn)
        return Move.play(state.turn, plays[0]) if plays else Move(state.turn, "pass")

    rules = rules_for("southern_full", {"loss_cap": 1000})
    story = told(random_record(random.Random(1), rules, choose=lets_the_opener_through))
    assert story.count("(frozen), covering for seat") == 2
    assert story.count("covers: it was the first to pass") == 1
    story = told(random_record(random.Random(1), rules, choose=feeds_the_next_seat))
    assert story.count("(cards), covering for seat") == 2
    assert story.count("covers: it could have played a higher single") == 1


@pytest.mark.parametrize(("scoring", "spared"), [("ranked", True), ("per_card", False)])
def test_it_says_why_a_seat_pays_no_leftovers(scoring, spared):
    def resigns_once_a_seat_is_out(rng, state):
        if 1 in state.places:
            return Move(state.turn, "resign")
        return Move(state.turn, "pass") if state.table else timeout_move(state, state.turn)

    prices = kept("southern")["header"]["rules"]["penalties"] | {"frozen": 0}
    rules = rules_for("southern", {"penalties": prices, "scoring": scoring, "loss_cap": 1000})
    story = told(random_record(random.Random(1), rules, choose=resigns_once_a_seat_is_out))
    assert story.count("owes nothing for what it still held") == spared
