"""An operator's act, or a block, at the same moment as what it is meant to stop."""

from functools import partial

import pytest
from django.core.management import call_command

from accounts.models import Player
from accounts.ratings import services as ratings
from accounts.ratings.models import Meeting
from games.models import Seat
from games.services import audit
from tests.harness.clients import seat_players
from tests.helpers import at, together


@pytest.mark.parametrize("act", ["suspend", "erase"])
def test_one_who_is_put_out_keeps_no_seat_that_they_were_taking(lan, minh, hoa, act):
    theirs, hosted = minh.post("/games", players=2, stake=5), lan.post("/games", players=2, stake=6)
    playing = seat_players([lan, hoa], stake=7)
    answers = together(
        lambda: lan.call("POST", at(theirs, "/join")),
        lambda: lan.call("POST", "/games/quick", {"stake": 8}),
        lambda: minh.call("POST", at(hosted, "/join")),
        lambda: hoa.call("POST", at(playing, "/moves"), {"action": "resign"}),
        lambda: call_command(act, "lan", reason="Abuse"),
    )
    assert not any(answer.is_server_error for answer in answers[:-1])
    assert not Seat.objects.filter(player=lan.id, unfinished=True).exists()
    assert Player.objects.get(id=lan.id).held == 0
    assert list(audit.faults()) == []


def test_no_invitation_slips_past_a_block(lan, minh):
    invite = partial(minh.call, "POST", "/games", {"invite": ["lan"]})
    answers = together(invite, invite, lambda: lan.call("PUT", "/me/blocks/minh"), invite)
    assert not any(answer.is_server_error for answer in answers)
    assert lan.all("/games?invited=true") == []


def test_hosts_who_invite_each_other_do_not_deadlock(lan, minh):
    tables = [lan.post("/games"), minh.post("/games")]
    together(
        lambda: lan.post(at(tables[0], "/invite"), username="minh"),
        lambda: minh.post(at(tables[1], "/invite"), username="lan"),
        lambda: lan.post("/games", invite=["minh"]),
        lambda: minh.post("/games", invite=["lan"]),
    )
    assert [len(player.all("/games?invited=true")) for player in (lan, minh)] == [2, 2]


def test_games_that_end_together_do_not_pass_the_daily_limit(table, lan, minh, monkeypatch):
    monkeypatch.setattr(ratings, "MEETINGS_A_DAY", 2)
    games = [table([lan, minh], "3S | 4S") for _ in range(4)]
    ended = together(*(partial(lan.move, game) for game in games))
    assert sum(game["rated"] for game in ended) == Meeting.objects.count() == 2


def test_a_player_s_own_change_of_name_cannot_bring_back_the_barred_one(lan):
    together(
        lambda: lan.call("PATCH", "/me", {"username": "LAN"}),
        lambda: call_command("rename", lan.id, "hằng", reason="Rude"),
    )
    assert lan.get("/me")["username"] == "hằng"
