"""What must go on working as formats and options grow."""

import pytest

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.services.locks import locked_player
from games.engine import formats
from games.models import Game
from games.services import audit
from tests.harness.clients import events_in, play_together, seat_players
from tests.helpers import at, chips


def test_a_header_outlasts_the_code_that_made_it(lan, minh, monkeypatch):
    game = play_together([lan, minh], seat_players([lan, minh]), moves=3)
    monkeypatch.setattr(formats, "LATEST", "tienlen-record/9")
    lan.move(game, action="resign")
    record = lan.get(at(game, "/record"))
    assert record["header"]["format"] == "tienlen-record/3"
    assert len(record["header"]["rules"]) == 20
    assert lan.post("/verify", **record)["valid"]
    assert list(audit.faults()) == []


@pytest.mark.parametrize("damage", [{"rules": {"peeks": "many"}}, {"snapshot": {"hands": 1}}])
def test_an_unreadable_game_takes_no_list_or_stream_down(lan, minh, damage):
    sound, damaged = (seat_players([lan, minh]) for _ in range(2))
    Game.objects.filter(id=damaged["id"]).update(**damage)
    assert [game["id"] for game in lan.all("/games")] == [sound["id"]]
    events = events_in(lan.call("GET", "/me/stream").iter_lines())
    assert [event.data["id"] for event in events] == [sound["id"]]
    turns = lan.all("/me/turns") + minh.all("/me/turns")
    assert [game["id"] for game in turns] == [sound["id"]]


def test_nested_locks_of_one_player_lose_no_change(lan):
    id = Player.objects.get().id
    with locked_player(id) as outer:
        ledger.pay(payer=None, payee=outer, amount=100, game=id, index=0, reason="loser")
        ledger.adjust(player_id=id, amount=-10, reason="within")
        ledger.pay(payer=None, payee=outer, amount=1, game=id, index=1, reason="loser")
    assert chips(lan) == (1091, 0)
