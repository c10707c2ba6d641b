"""A program's line of JSON holds its seat's whole view."""

import json

from games.bots.arena.match import ArenaGame
from games.bots.arena.players import Bot
from games.bots.arena.protocol import line_for
from games.bots.arena.reading import read_turn
from games.engine.view import seat_view
from tests.games.bots.games import game_after, turns


def read_back(state, history):
    game = ArenaGame(1, "classic", [Bot("easy")] * len(state.hands))
    return read_turn(json.loads(line_for(game, seat_view(state, state.turn), history, 10)))


def test_a_turn_reads_back_as_it_was_seen():
    for state, history in turns(21, 12):
        assert read_back(state, history) == (seat_view(state, state.turn), list(history))


def test_a_chain_of_chops_reads_back_with_its_pot():
    hands = "2H 9S | 5S 5C 5D 5H 8D | 6S 6C 6D 6H 9D | 4S 7D"
    for moves in ("0 2H, 1 5S 5C 5D 5H", "0 2H, 1 5S 5C 5D 5H, 2 6S 6C 6D 6H"):
        state, history = game_after(hands, moves, ruleset="southern", instant_wins=[])
        assert read_back(state, history)[0].public.chops == state.chops != ()
