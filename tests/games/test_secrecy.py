"""No answer to anyone, errors included, holds a hidden card or a live seed."""

import re

import pytest

from accounts.models import Player
from games.engine.cards import NAMES
from games.models import Game
from tests.harness.clients import seat_players
from tests.helpers import at

CARD = re.compile(r"(?<![\w-])(?:[2-9JQKA]|10)[SCDH](?![\w-])")


@pytest.mark.parametrize("ruleset", ["classic", "northern"])
def test_every_answer_over_a_game(ruleset, lan, minh, hoa, outsider, anonymous):
    players = [lan, minh, hoa]
    game = seat_players(players, ruleset=ruleset, stake=1)
    seeds = [Game.objects.get().server_seed, *Player.objects.values_list("next_seed", flat=True)]
    known = {player: set(player.look(game)["you"]["hand"]) for player in players}
    known |= {outsider: set(), anonymous: set()}
    played = set()

    while game["status"] == "active":
        for caller, own in known.items() if game["move_count"] % 8 == 0 else ():
            hidden = min(set(NAMES) - own - played)
            answers = [
                *(caller.call("GET", at(game, r)) for r in ("", "/moves", "/record", "/hint")),
                caller.call("GET", at(game, "/stream?after_move=0")),
                *(caller.call("GET", f"/{r}") for r in ("games", "me", "me/turns", "me/stream")),
                caller.call("POST", at(game, "/moves"), {"action": "play", "cards": hidden}),
                caller.call("POST", at(game, "/moves"), {"action": "pass", "version": 0}),
                caller.call("POST", at(game, "/moves"), {"action": "peek", "target": 1}),
                caller.call("PUT", at(game, "/orders"), {"trick": game["trick"], "play": hidden}),
            ]
            said = "".join(answer.text for answer in answers)
            assert set(CARD.findall(said)) == own | played
            assert not [seed for seed in seeds if seed in said]
            assert {answer.headers["Cache-Control"] for answer in answers} == {"no-store"}
        game = players[game["turn"]].move(game)
        played.update(lan.all(at(game, f"/moves?after_move={game['move_count'] - 1}"))[0]["cards"])

    assert game["server_seed"] == seeds[0]
