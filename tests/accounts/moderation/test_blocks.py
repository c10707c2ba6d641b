import pytest

from accounts.models import Player
from accounts.moderation.services import blocks
from accounts.notices.models import Notice
from tests.harness.clients import PASSWORD
from tests.helpers import at, bad_fields, chips, refused


def block(player, other):
    player.ok("PUT", f"/me/blocks/{other.username}")


def blocked(player):
    return [each["username"] for each in player.all("/me/blocks?limit=1")]


def test_blocking_and_unblocking_can_be_repeated(lan, minh, hoa, time):
    for name in ("minh", "MINH", "hoa"):
        time.jump(seconds=1)
        lan.ok("PUT", f"/me/blocks/{name}")
    assert (blocked(lan), blocked(minh)) == (["hoa", "minh"], [])
    for _ in range(2):
        lan.ok("DELETE", "/me/blocks/hoa")
    assert blocked(lan) == ["minh"]


def test_a_block_outlasts_a_new_name_but_not_the_account(lan, minh):
    block(lan, minh)
    minh.ok("PATCH", "/me", {"username": "khoa"})
    assert blocked(lan) == ["khoa"]
    minh.ok("DELETE", "/me", {"password": PASSWORD})
    assert blocked(lan) == []


@pytest.mark.parametrize("name", ["nobody", "a%00"])
def test_only_a_player_is_blocked(lan, name):
    assert refused(lan.call("PUT", f"/me/blocks/{name}")) == (404, "not_found")


def test_blocks_are_limited_and_never_of_oneself(lan, minh, hoa, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    assert bad_fields(lan.call("PUT", "/me/blocks/lan")) == ["username"]
    block(lan, minh)
    block(lan, minh)
    assert refused(lan.call("PUT", "/me/blocks/hoa")) == (409, "too_many_blocks")


def test_a_host_removes_a_seated_player_only_after_blocking_them(lan, minh, hoa):
    game = lan.post("/games", stake=10)
    for player in (minh, hoa):
        player.post(at(game, "/join"))
    block(hoa, minh)
    assert refused(lan.call("DELETE", at(game, "/seats/1"))) == (409, "already_seated")

    block(lan, minh)

    assert lan.ok("DELETE", at(game, "/seats/1"))["seats"][1]["state"] == "free"
    assert chips(minh) == (1000, 0)
    assert minh.get("/me/events")["results"][-1]["type"] == "seat_lost"
    again = minh.call("POST", at(game, "/join"))
    assert (refused(again), "block" in again.json()["detail"]) == ((403, "forbidden"), False)
    minh.ok("DELETE", "/me", {"password": PASSWORD})


def test_a_removed_player_is_not_told_that_they_were_away(lan, minh):
    Player.objects.filter(id=minh.id).update(has_push=True)
    game = minh.post(at(lan.post("/games"), "/join"))
    block(lan, minh)

    lan.ok("DELETE", at(game, "/seats/1"))

    notice = Notice.objects.get(type="seat_lost")
    assert "opened the table freed your seat" in notice.kind.news(notice).text


def test_no_seat_is_kept_for_one_whom_a_block_would_turn_away(lan, minh, hoa):
    mine, shared = lan.post("/games", invite=["minh"]), hoa.post("/games")
    lan.post(at(shared, "/join"))

    block(lan, minh)

    assert lan.look(mine)["seats"][1]["invited"] is None
    assert bad_fields(lan.call("POST", "/games", {"invite": ["minh"]})) == ["invite"]
    for host, game in ((lan, mine), (hoa, shared)):
        answer = host.call("POST", at(game, "/invite"), {"username": "minh"})
        assert bad_fields(answer) == ["username"]
