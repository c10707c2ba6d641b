"""A few hosts cannot bury the others' tables."""

from games.models import Game
from games.services import lobby
from tests.helpers import at


def opened(time, host, count=1, **terms):
    ids = []
    for _ in range(count):
        time.jump(seconds=1)
        ids.append(host.post("/games", **terms)["id"])
    return ids[::-1]


def listed(viewer, query=""):
    return [game["id"] for game in viewer.all(f"/games?status=open&limit=4{query}")]


def test_a_host_s_further_tables_come_last_and_none_is_hidden(time, lan, minh, anonymous):
    hers = opened(time, lan)
    opened(time, minh, 2, private=True)
    share, more = opened(time, minh, lobby.SHARE_OF_A_HOST), opened(time, minh, 6)
    assert listed(anonymous) == share + hers + more
    assert listed(anonymous, "&player=minh") == more + share

    minh.post(f"/games/{share[0]}/leave")
    assert opened(time, minh) == listed(anonymous)[:1]


def test_one_address_has_a_share_too(time, lan, new_client, monkeypatch):
    monkeypatch.setattr(lobby, "SHARE_OF_AN_ADDRESS", 3)
    guests = [new_client("203.0.113.9").sign_up(guest=True) for _ in range(3)]
    hers = opened(time, lan)
    share = opened(time, guests[0], 3)
    more = [guests[1].post("/games/quick", players=2)["id"]]
    more = opened(time, guests[2], 2) + more
    assert listed(lan) == share + hers + more


def test_no_trace_of_the_address_outlasts_the_open_table(time, lan, minh):
    dealt, left, _expired = (lan.post("/games", players=2) for _ in range(3))
    assert not Game.objects.filter(origin="").exists()
    minh.post(at(dealt, "/join"))
    lan.post(at(left, "/leave"))
    time.goes_by(days=1)
    assert not Game.objects.exclude(origin="").exists()
