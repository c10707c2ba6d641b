import io
import json
import unicodedata
import zipfile
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.friends import audit, search, services
from accounts.friends.models import Friendship, Request
from accounts.models import Player
from accounts.services import players
from games.services import presence
from games.services.pruning import prune
from tests.harness.clients import PASSWORD
from tests.helpers import bad_fields, refused, together


def ask(player, other):
    return player.call("PUT", f"/me/friends/{other.username}")


def befriend(player, other):
    ask(player, other)
    assert ask(other, player).json()["status"] == "friend"


def friends(player, query=""):
    listed = player.all(f"/me/friends?{query}")
    return {each["player"]["username"]: (each["status"], each["online"]) for each in listed}


def news(player):
    events = player.get("/me/events")["results"]
    return [(e["type"], e["player"]["username"]) for e in events if e["type"].startswith("friend")]


def test_a_request_is_accepted_and_either_ends_the_friendship(lan, minh):
    assert ask(lan, minh).json() == ask(lan, minh).json()
    assert (friends(lan), friends(minh)) == ({"minh": ("asked", None)}, {"lan": ("asking", None)})
    assert friends(minh, "online=true") == friends(minh, "online=false") == {}

    ask(minh, lan)
    assert friends(lan, "player=MINH&status=friend") == {"minh": ("friend", True)}
    assert (news(minh), news(lan)) == ([("friend_request", "lan")], [("friend_accepted", "minh")])
    export = zipfile.ZipFile(io.BytesIO(lan.call("GET", "/me/export").content))
    assert [each["other_id"] for each in json.loads(export.read("friends.json"))] == [minh.id]

    minh.ok("DELETE", "/me/friends/lan")
    assert friends(lan) == friends(minh) == {}
    assert bad_fields(ask(lan, lan)) == ["username"]


def test_a_friend_is_online_by_reading_or_waiting_and_a_move_writes_nothing(table, lan, minh, time):
    befriend(lan, minh)
    game = table([minh, lan], "3S 5S | 4S 6S")
    time.jump(seconds=61)
    with CaptureQueriesContext(connection) as queries:
        minh.move(game, action="play", cards="3S")
    assert not [query for query in queries if 'UPDATE "accounts_player"' in query["sql"]]
    assert friends(lan) == {"minh": ("friend", False)}

    minh.get("/me")
    assert friends(lan, "online=true") == {"minh": ("friend", True)}
    time.jump(seconds=50)
    presence.note_waiting([minh.id])
    time.jump(seconds=50)
    assert friends(lan) == {"minh": ("friend", True)}


def test_requests_cannot_be_used_to_pester(lan, minh, hoa, time, monkeypatch):
    for _ in range(3):
        assert ask(lan, minh).is_success
        minh.ok("DELETE", "/me/friends/lan")
    assert refused(ask(lan, minh)) == (429, "throttled")
    assert news(minh) == [("friend_request", "lan")]
    befriend(minh, lan)

    monkeypatch.setattr(services, "REQUESTS_A_DAY", 3)
    assert refused(ask(lan, hoa)) == (429, "throttled")
    time.jump(days=30, seconds=1)
    prune()
    assert not Request.objects.exists()
    monkeypatch.setattr(services, "MAX_FRIENDS", 1)
    assert ask(hoa, lan).is_success
    assert refused(ask(lan, hoa)) == (409, "too_many_friends")


def test_a_block_a_suspension_and_a_deletion_each_take_a_friend_away(lan, minh, hoa):
    befriend(lan, minh)
    minh.ok("PUT", "/me/blocks/lan")
    assert friends(lan) == friends(minh) == {}
    assert refused(ask(lan, minh)) == refused(ask(minh, lan)) == (403, "forbidden")

    befriend(lan, hoa)
    for suspended, names in ((True, []), (False, ["hoa"])):
        players.set_suspended(player_id=UUID(hoa.id), suspended=suspended)
        assert list(friends(lan)) == [p["username"] for p in lan.all("/players?q=h")] == names

    hoa.ok("DELETE", "/me", {"password": PASSWORD})
    assert not Friendship.objects.exists()
    assert not Player.objects.filter(id=hoa.id).exclude(username_search=None).exists()


def test_racing_requests_and_blocks_leave_both_sides_alike(lan, minh, hoa):
    together(lambda: ask(lan, minh), lambda: ask(minh, lan))
    together(lambda: ask(lan, hoa), lambda: hoa.ok("PUT", "/me/blocks/lan"))
    assert friends(lan) == {"minh": ("friend", True)}
    assert list(audit.faults()) == []

    Friendship.objects.filter(player=minh.id).delete()
    assert list(audit.faults()) == [
        f"player {lan.id}: the friendship with {minh.id} does not match the other side"
    ]


def test_a_search_finds_the_listed_and_my_friends_however_they_are_typed(sign_up, lan, anonymous):
    def found(player, typed):
        return [each["username"] for each in player.all(f"/players?limit=1&q={typed}")]

    listed, friend, asked = map(sign_up, ["Đức Hòa", "Dực", "duc_asked"])
    listed.ok("PATCH", "/me", {"listed": True})
    befriend(lan, friend)
    befriend(lan, listed)
    ask(lan, asked)

    for typed in ("duc", "ĐỨC", unicodedata.normalize("NFD", " đức ")):
        assert found(lan, typed) == ["Dực", "Đức Hòa"]
    assert found(anonymous, "d") == found(lan, "duc hoà") == ["Đức Hòa"]
    assert found(lan, "hoa") == found(lan, "%25") == found(lan, "_") == []
    for blank in ("", "%20", "%CC%81"):
        assert bad_fields(lan.call("GET", f"/players?q={blank}")) == ["q"]
    listed.ok("PUT", "/me/blocks/lan")
    assert found(lan, "duc") == ["Dực"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans a table this small")
def test_a_search_goes_by_an_index(lan):
    listed, unlisted = search.sources("la", Player.objects.get())
    assert "USING INDEX search" in listed.order_by(*search.ORDER).explain()
    assert "SCAN" not in unlisted.order_by(*search.ORDER).explain()
