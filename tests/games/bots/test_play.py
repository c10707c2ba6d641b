"""How the learned levels play."""

import random
from itertools import islice

import pytest

from games.bots import policy
from games.bots.arena.figures import figures_of
from games.bots.arena.match import play_deals
from games.bots.arena.players import Bot
from games.bots.levels import ready_bot
from games.engine.cards import card_set, names
from games.engine.rulesets import rules_for
from games.engine.view import seat_view
from tests.games.bots.games import RULES, redealt, turn_after, turns
from tests.games.engine.positions import refusal

LEARNED = ["medium", "expert", "master"]


def chosen(level, *position, **rules):
    move = ready_bot(level)(*turn_after(*position, **rules))
    return " ".join(names(card_set(move.cards))) or move.action


@pytest.mark.slow
@pytest.mark.parametrize(("name", "games"), [("random options", 150), ("southern_full", 20)])
@pytest.mark.parametrize(
    ("level", "every"), [("easy", 1), ("medium", 2), ("expert", 2), ("master", 61)]
)
def test_no_move_is_illegal(level, every, name, games):
    bot = ready_bot(level)
    for state, history in islice(turns(4, games, RULES[name]), 0, None, every):
        assert refusal(state, bot(seat_view(state, state.turn), history)) is None


@pytest.mark.slow
@pytest.mark.parametrize("level", LEARNED)
def test_redealing_the_hidden_cards_changes_no_choice(level):
    bot, rng = ready_bot(level), random.Random(5)
    for state, history in islice(turns(5, 20), 0, None, 24 if level == "master" else 8):
        other = redealt(rng, state, history, state.turn)
        views = [seat_view(each, state.turn) for each in (state, other)]
        assert bot(views[0], history) == bot(views[1], history)


@pytest.mark.parametrize("level", LEARNED)
def test_goes_out_when_it_can(level):
    assert chosen(level, "5S 6D 7H | 3S 9S | 4S KS") == "5S 6D 7H"


@pytest.mark.parametrize("level", LEARNED)
def test_does_not_lead_a_low_single_to_a_seat_with_one_card(level):
    assert chosen(level, "3S 9S 9H | AS") == "9S 9H"


@pytest.mark.parametrize("level", LEARNED)
def test_chops_a_red_two_for_its_price(level):
    hands = "4S 6D 9C JH 2H | 3S 5S 5C 5D 5H 8D KS"
    assert chosen(level, hands, "0 2H", ruleset="southern") == "5S 5C 5D 5H"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "southern", "northern"])
def test_the_policy_gains_stakes_against_easy(name):
    deals = play_deals(Bot("hint", policy.choose), [Bot("easy")] * 3, name, RULES[name], seed=6)
    low, _ = figures_of(list(islice(deals, 60))).stakes_per_game_95
    assert low > 0


@pytest.mark.slow
@pytest.mark.parametrize(("level", "below"), [("medium", "easy"), ("expert", "medium")])
def test_a_level_comes_first_more_often_than_the_one_below(level, below):
    race = rules_for("classic", {"scoring": "winner_takes_all"})
    deals = play_deals(Bot(level), [Bot(below)] * 3, "classic", race, seed=7)
    low, _ = figures_of(list(islice(deals, 75))).win_rate_95
    assert low > 0.25
