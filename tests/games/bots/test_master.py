"""What `master` does that the other levels do not."""

import random
from itertools import islice

import numpy as np
import pytest

from games.bots import easy, levels, master, policy
from games.bots.arena import match
from games.bots.arena.players import Bot
from games.bots.model.position import STYLES_A_SCHOOL
from games.bots.model.weights import NETWORKS_FILE
from games.bots.search import Search
from games.engine.play import apply
from games.engine.state import Move
from games.engine.view import seat_view
from tests.games.bots.games import RULES, after, game_after, turn_after, turns
from tests.games.engine.positions import cards, move, random_start, refusal


def test_its_weights_are_under_ten_megabytes():
    assert NETWORKS_FILE.stat().st_size < 10_000_000


def test_it_takes_an_ace_with_its_two_when_the_aces_owner_has_one_card_left():
    view, history = turn_after("AS 9D | 4S 4C 2H | 5S 6D 8C JD", "0 AS", scoring="winner_takes_all")
    assert master.choose(view, history) == move("1 2H")


def test_it_leads_its_highest_single_to_a_seat_with_one_card_rather_than_cover():
    hands = "4S 8D KH | 9S | 5S 6D 9C JD QC | 3C 5D 7C 10D QH"
    view, history = turn_after(hands, ruleset="southern_full")
    assert master.choose(view, history) == move("0 KH")


def test_it_peeks_and_then_guesses_only_the_hands_that_it_has_not_seen():
    state, history = game_after("5S 9D KH | 4S 10S | 3C 6D QC", ruleset="street")
    peek = master.choose(seat_view(state, 0), history)
    assert peek == Move(0, "peek", target=1)
    state, history = after(state, history, peek)
    guesses = Search(master.METHOD, seat_view(state, 0), history)._guesses()["hands"]
    assert set(guesses[:, 1]) == {cards("4S 10S")}
    assert len(set(guesses[:, 2])) > 1


def test_it_jumps_in_to_go_out_and_waits_rather_than_break_its_hand():
    def jump(hand):
        state, history = game_after(f"3S 7D 8D JC KD | 4S 5D | {hand}", "0 3S", ruleset="street")
        return master.interject(seat_view(state, 2), history)

    assert jump("9H") == move("2 9H")
    assert jump("4C 5C 6S 7C 8S") is None


def test_its_plays_out_of_turn_are_legal():
    made = 0
    for state, history in islice(turns(7, 10, RULES["street"]), 0, None, 9):
        for seat in state.seats_after(state.turn):
            if jump := master.interject(seat_view(state, seat), history):
                assert refusal(state, jump) is None
                made += 1
    assert made > 2


def test_it_does_not_jump_in_if_it_fails(monkeypatch, caplog):
    levels.warm_up()
    state, history = game_after("3S 7D | 4S 5D | 9H", "0 3S", ruleset="street")
    monkeypatch.setattr(master, "interject", lambda view, history: move("2 2H"))
    assert levels.interject("master", seat_view(state, 2), history) is None
    assert "illegal move" in caplog.text


@pytest.mark.slow
def test_the_arena_lets_it_peek_and_jump_in(monkeypatch):
    made = set()

    def noted(state, move):
        made.add((move.action, move.seat == state.turn))
        return apply(state, move)

    monkeypatch.setattr(match, "apply", noted)
    next(match.play_deals(Bot("master"), [Bot("easy")] * 3, "street", RULES["street"], seed=1))
    assert made >= {("peek", True), ("play", False)}


def test_it_tells_plain_players_from_learned_ones_by_their_moves():
    plain_schools, luck = range(1, 13), np.random.default_rng(8)

    def thought_plain(bot):
        rng, chances = random.Random(8), []
        for _ in range(20):
            state, history = random_start(rng, RULES["classic"], 4), ()
            while len(history) < 20 and not state.result:
                state, history = after(state, history, bot(seat_view(state, state.turn), history))
            if not state.result:
                search = Search(master.METHOD, seat_view(state, state.turn), history)
                styles = np.array([search._profiles.some_styles(luck) for _ in range(50)])
                schools = np.delete(styles, state.turn, axis=1) // STYLES_A_SCHOOL
                chances.append(np.isin(schools, plain_schools).mean())
        return np.mean(chances)

    assert thought_plain(easy.choose) > 0.6 > 0.4 > thought_plain(policy.choose)
