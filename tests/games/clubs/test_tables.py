"""A club's terms, its tables and its standings."""

import csv
import io
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.clubs.models import Member, Score
from games.clubs.services import scores
from games.services import audit
from tests.games.clubs.circles import Circle
from tests.harness.clients import play_together, seat_players, simple_move
from tests.helpers import at, bad_fields, chips, refused
from tienlen_service.plumbing.clock import rfc3339

TERMS = {
    "ruleset": "southern",
    "options": {"peeks": 1},
    "players": 3,
    "stake": 2,
    "clock": {"turn_seconds": 7200, "reserve_seconds": 60, "missed_turns": 2},
    "holidays": False,
}


def terms_of(game):
    shown = game | {"options": game["house_rules"], "players": len(game["seats"])}
    return {name: shown[name] for name in TERMS}


def test_a_clubs_terms_are_the_defaults(lan):
    club = Circle(lan, terms=TERMS)

    def opened(**given):
        return terms_of(lan.post("/games", club=club.id, **given))

    assert lan.get(club.path)["terms"] == opened() == TERMS
    assert opened(stake=0, options={}) == TERMS | {"stake": 0, "options": {}}
    assert opened(ruleset="classic") == TERMS | {"ruleset": "classic", "options": {}}
    slower = TERMS["clock"] | {"turn_seconds": 9000}
    assert opened(clock={"turn_seconds": 9000}) == TERMS | {"clock": slower, "holidays": True}
    assert lan.ok("PATCH", club.path, {"terms": {"stake": 1}})["terms"] == TERMS | {"stake": 1}

    for bad in ({"options": {"peeks": -1}}, {"clock": {"turn_seconds": 5}, "holidays": True}, 7):
        assert bad_fields(lan.call("PATCH", club.path, {"name": "X", "terms": bad})) == ["terms"]
    assert lan.get(club.path)["name"] == "Nhà Nguyễn"
    for field, bad in (("private", False), ("club", "ours")):
        assert bad_fields(lan.call("POST", "/games", {"club": club.id, field: bad})) == [field]


def test_members_see_and_join_with_no_code_and_others_need_the_tables(lan, minh, outsider):
    club = Circle(lan, minh)
    game, _ = lan.post("/games", club=club.id), lan.post("/games")
    assert [each["id"] for each in minh.all(f"/games?club={club.id}")] == [game["id"]]
    assert minh.post(at(game, "/join"))["you"]["seat"] == 1
    assert refused(outsider.call("POST", at(game, "/join"), {})) == (404, "not_found")
    assert outsider.post("/games/quick")["id"] != game["id"]
    assert outsider.post(at(game, "/join"), invite_code=game["invite_code"])["you"]["seat"] == 2


def test_standings_add_up_the_games_and_hands_between_two_times(time, lan, minh, hoa):
    club = Circle(lan, minh, hoa, terms={"stake": 3})
    start = chips(lan)[0]
    first = club.play(lan, minh)
    time.jump(days=1)
    midnight = rfc3339(time.now)
    for player in (lan, minh):
        second = player.post(at(first, "/rematch"))
    minh.move(second, action="resign")
    club.play(hoa, lan, stake=0)
    minh.move(seat_players([hoa, minh]), action="resign")
    for hand, name in enumerate(("=Bà Hòa", "=bà hoà"), 1):
        lines = [scores.Line(0, None, True, 2, name=name), scores.Line(1, minh.id, False, -2)]
        scores.add(club_id=club.id, source=uuid4(), hand=hand, at=time.now, lines=lines)

    def standings(query=""):
        columns = ("rank", "name", "games", "wins", "stakes", "chips")
        return [tuple(map(row.get, columns)) for row in hoa.all(f"{club.path}/standings?{query}")]

    (_, grandmother, *figures), *others = standings("limit=3")
    assert (grandmother.lower()[:5], figures) == ("=bà h", [2, 2, 4, 0])
    assert others == [(2, "lan", 3, 2, 1, 6), (2, "hoa", 1, 1, 1, 0), (4, "minh", 4, 0, -6, -6)]
    assert chips(lan)[0] == start + 6
    assert standings(f"until={midnight}") == [(1, "lan", 1, 1, 1, 3), (2, "minh", 1, 0, -1, -3)]
    assert standings(f"since={midnight}")[2] == (3, "lan", 2, 1, 0, 3)
    backwards = f"{club.path}/standings?since=2030-01-02&until=2030-01-01"
    assert bad_fields(hoa.call("GET", backwards)) == ["until"]

    text = hoa.call("GET", f"{club.path}/standings.csv").content.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
    assert rows[0] == ["rank", "player", "name", "games", "wins", "stakes", "chips"]
    assert rows[1][:3] == ["1", "", f"'{grandmother}"]
    assert rows[4] == ["4", minh.id, "minh", "4", "0", "-6", "-6"]


def test_the_audit_finds_changed_standings_and_a_lost_owner(lan, minh):
    club = Circle(lan, minh)
    game = club.play(lan, minh)
    assert list(audit.faults()) == []
    Score.objects.filter(player=lan.id).update(stakes=9)
    Member.objects.filter(player=lan.id).delete()
    assert list(audit.faults()) == [
        f"club {club.id}: it has no owner",
        f"game {game['id']}: its club's standings do not hold its result",
    ]


def test_a_move_in_a_club_makes_no_more_queries_than_any_other(table, lan, minh):
    def queries(**terms):
        game = table([lan, minh], "3S 5S 7S 9S | 4S 6S 8S 10S", **terms)
        move = simple_move(play_together([lan, minh], game, moves=2))
        with CaptureQueriesContext(connection) as made:
            lan.move(game, **move)
        return len(made)

    assert queries(club=Circle(lan, minh).id) == queries() > 0
