"""The PettingZoo environment, and the names that are promised with it."""

import random
import subprocess
import sys
import warnings

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from games.engine.rulesets import RULESETS
from games.engine.view import seat_view
from games.research import PLAYS, legal_moves, observe
from games.research.environment import TienLenEnv
from tests.games.bots.games import after, game_after, redealt, turns
from tests.games.engine.positions import cards, move, refusal


def play_out(env, seed):
    """Each agent's last reward and info, after random actions."""
    rng, ended = random.Random(seed), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        observation, reward, is_over, _, info = env.last()
        ended[agent] = reward, info
        assert is_over or reward == 0
        env.step(None if is_over else rng.choice(np.flatnonzero(observation["action_mask"])))
    return ended


@pytest.mark.parametrize("table", [{}, {"players": 3, "opponents": ["easy"]}], ids=str)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_passes_pettingzoos_own_tests(ruleset, table):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # They are given for any environment with an action mask, but for PettingZoo's own.
        warnings.filterwarnings("ignore", "Observation is not a NumPy array|.*probably should be")
        api_test(TienLenEnv(ruleset, **table))
        seed_test(lambda: TienLenEnv(ruleset, **table))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_rewards_are_the_stakes_that_the_engine_pays(ruleset):
    env = TienLenEnv(ruleset)
    ended, result = play_out(env, 3), env._state.result
    assert ended == {
        f"player_{seat}": (result.stakes_won(seat), {"place": result.places[seat]})
        for seat in range(4)
    }
    assert any(reward for reward, _ in ended.values())


def test_a_seed_decides_this_game_and_the_next():
    def deals(seed):
        env = TienLenEnv(render_mode="ansi")
        return [env.reset(seed=each) or env.render() for each in (seed, None)]

    assert deals(1) == deals(1) != deals(2)
    assert len(set(deals(1))) == 2


def test_the_levels_play_the_last_seats_unseen():
    env = TienLenEnv("southern", opponents=["easy", "medium"])
    assert list(play_out(env, 4)) in (["player_0", "player_1"], ["player_1", "player_0"])
    assert {played.seat for played in env._history} == {0, 1, 2, 3}


def test_agents_peek_and_jump_in_where_the_rules_allow():
    env, made = TienLenEnv("street"), set()
    make = env._make
    env._make = lambda m: (made.add((m.action, m.seat == env._state.turn)), make(m))
    play_out(env, 5)
    assert made == {("play", True), ("play", False), ("pass", True), ("peek", True)}


def test_an_observation_shows_no_hidden_card_and_every_action_is_legal():
    rng = random.Random(6)
    for state, history in turns(6, 15):
        view = seat_view(state, state.turn)
        seen, moves = observe(view, history), legal_moves(view)
        other = observe(seat_view(redealt(rng, state, history, view.seat), view.seat), history)
        assert np.array_equal(seen["observation"], other["observation"])
        assert list(np.flatnonzero(seen["action_mask"])) == sorted(moves)
        assert not any(refusal(state, each) for each in moves.values())
        offered = {(len(m.cards), m.cards[-1]) for m in moves.values() if m.cards}
        assert offered == {(play.bit_count(), play.bit_length() - 1) for play in view.legal_plays}


def test_the_numbers_mean_what_the_docs_say():
    hands = "3S 4S 5S KD | 6C 6H 7D 8D | 9S"
    state, history = game_after(hands, "0 3S 4S 5S", ruleset="street")
    peek = move("1 pass")._replace(action="peek", target=0)
    state, history = after(state, history, peek)
    view = seat_view(state, 1)
    seen = observe(view, history)["observation"]
    planes = [sum(1 << int(at) for at in np.flatnonzero(row)) for row in seen[:468].reshape(9, 52)]
    run, hand = cards("3S 4S 5S"), cards("6C 6H 7D 8D")
    assert planes == [hand, run, 0, 0, run, 0, 0, cards("KD"), 0]
    seats = [list(np.flatnonzero(row)) for row in seen[468:572].reshape(4, 26)]
    assert seats == [[0, 1, 7 + 4], [0, 7 + 1], [0, 2, 5, 7 + 1], []]
    assert list(seen[572:]) == [0, *[1] * view.peeks_left, *[0] * (3 - view.peeks_left)]
    assert (PLAYS[4], PLAYS[56], PLAYS[598], len(PLAYS)) == ((1, 1, 0), (2, 1, 1), (4, 4, 51), 595)
    assert PLAYS[148] == (1, 3, 22)
    assert legal_moves(view)[148] == move("1 6C 7D 8D")


def test_an_illegal_action_is_refused_and_changes_nothing():
    env = TienLenEnv(render_mode="ansi")
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(0)
    env.reset(seed=1)
    before = env.render(), env.agent_selection
    for action in (0, 599, None, "3S"):
        with pytest.raises(ValueError, match=rf"may take \[4.*, and not {action!r}"):
            env.step(action)
    assert (env.render(), env.agent_selection) == before


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"ruleset": "bridge"}, "not one of classic"),
        ({"options": {"peeks": 9}}, "peeks: 9"),
        ({"players": 5}, "from 2 to 4"),
        ({"opponents": "easy"}, "not a list of easy"),
        ({"opponents": ["easy"] * 4}, "no seat"),
        ({"render_mode": "human"}, "ansi"),
    ],
)
def test_a_bad_table_is_explained(table, said):
    with pytest.raises(ValueError, match=said):
        TienLenEnv(**table)


def test_no_opponents_may_be_given_as_none():
    assert len(TienLenEnv(opponents=None).possible_agents) == 4


def test_it_loads_neither_django_nor_numba():
    program = """import sys
from games.research.environment import TienLenEnv
TienLenEnv(opponents=["easy", "medium"]).reset()
print({"django", "numba", "celery"} & sys.modules.keys())"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr
