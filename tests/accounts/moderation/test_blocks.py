import pytest

from accounts.moderation.services import blocks
from tests.harness.clients import PASSWORD
from tests.helpers import bad_fields, refused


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
