"""The released levels play as they did when released. Never record these games again."""

import json
from pathlib import Path

import pytest

from games.bots.levels import ready_bot
from games.engine.cards import card_set, names
from games.engine.view import seat_view
from tests.games.bots.games import after
from tests.games.engine.positions import position

GAMES = json.loads(Path(__file__).with_name("released_play.json").read_text())


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game['level']}-{game['ruleset']}")
def test_a_table_of_one_level_repeats_its_recorded_game(game):
    bot, moves = ready_bot(game["level"]), []
    state, history = position(game["hands"], ruleset=game["ruleset"], opener=None), ()
    while not state.result:
        move = bot(seat_view(state, state.turn), history)
        moves.append(" ".join(names(card_set(move.cards))) or move.action)
        state, history = after(state, history, move)
    assert ", ".join(moves) == game["moves"]
