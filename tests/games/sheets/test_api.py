"""Keeping, following, disowning and erasing score sheets."""

import csv
import io
import json
import zipfile
from uuid import UUID

import pytest

from accounts.moderation.models import Report
from accounts.services import players
from games.clubs.models import Score
from games.sheets.models import Hand, Sheet
from games.sheets.services import audit, scoring
from tests.games.clubs.circles import Circle
from tests.harness.clients import PASSWORD
from tests.helpers import bad_fields, chips, refused, together

NOT_FOUND, FORBIDDEN = (404, "not_found"), (403, "forbidden")


def start(keeper, *names, **terms):
    given = [{"username": n[1:]} if n[0] == "@" else {"name": n} for n in names]
    sheet = keeper.post("/sheets", players=given, **terms)
    return sheet, f"/sheets/{sheet['id']}"


def exported(player):
    export = zipfile.ZipFile(io.BytesIO(player.call("GET", "/me/export").content))
    return json.loads(export.read("sheets.json"))


def test_an_evening(lan):
    _, path = start(lan, "=Bà", "007", "Tí", ruleset="southern", stake=5)
    first = lan.post(f"{path}/hands", places=[1, 2, 3], left=[[], [], "2♥"])
    assert (first["number"], first["payments"]) == (
        1,
        [
            {"from": 2, "to": 0, "stakes": 2, "amount": 10, "reason": "place"},
            {"from": 2, "to": 1, "stakes": 2, "amount": 10, "reason": "leftover"},
        ],
    )
    lan.post(f"{path}/hands", places=[3, 2, 1])
    assert bad_fields(lan.call("POST", f"{path}/hands", {"places": [1, 1, 2]})) == ["places"]
    assert lan.get(path)["totals"] == [0, 2, -2]

    for _ in range(2):
        lan.ok("DELETE", f"{path}/hands/2")

    assert refused(lan.call("DELETE", f"{path}/hands/3")) == NOT_FOUND
    sheet = lan.get(path)
    assert [hand["struck"] for hand in sheet["hands"]] == [False, True]
    assert sheet["totals"] == [2, 2, -4]
    assert [(p["from"], p["to"], p["amount"]) for p in sheet["settle"]] == [(2, 0, 10), (2, 1, 10)]
    rows = list(
        csv.DictReader(io.StringIO(lan.call("GET", f"{path}.csv").content.decode("utf-8-sig")))
    )
    assert [row["player"] for row in rows[:3]] == ["'=Bà", "'007", "Tí"]
    assert [int(row["amount"]) for row in rows] == [10, 10, -20, 0, 0, 0]
    assert chips(lan) == (1000, 0)
    assert not list(audit.faults())
    Hand.objects.filter(number=1).update(debts=[])
    assert "hand 1" in next(audit.faults())


def test_a_hand_sent_again_is_scored_once_and_others_get_numbers_of_their_own(lan, monkeypatch):
    _, path = start(lan, "Bà", "Tí")

    def score(key):
        return lambda: lan.call("POST", f"{path}/hands", {"places": [1, 2]}, key=key)

    answers = together(score("a"), score("a"), score("b"))

    assert answers[0].json() == answers[1].json()
    assert {answer.json()["number"] for answer in answers} == {1, 2}
    assert lan.get(path)["totals"] == [2, -2]
    monkeypatch.setattr(scoring, "MAX_HANDS", 2)
    assert refused(score("c")()) == (409, "sheet_full")


@pytest.mark.parametrize(
    "seats",
    [
        [{"name": "Bà"}],
        [{"name": "Bà"}, {"name": " BA\u0300 "}],
        [{"name": "Bà"}, {}],
        [{"name": "Bà"}, {"username": "lan"}],
    ],
)
def test_bad_players_are_refused(lan, seats):
    assert bad_fields(lan.call("POST", "/sheets", {"players": seats})) == ["players"]


def test_a_link_follows_until_it_is_voided_or_its_keeper_goes(lan, minh, anonymous):
    sheet, path = start(lan, "Bà", "Tí")
    link = f"{path}?invite_code={sheet['invite_code']}"
    assert refused(minh.call("GET", path)) == NOT_FOUND
    assert (anonymous.get(link)["writable"], anonymous.get(link)["invite_code"]) == (False, None)
    write = minh.call("POST", link.replace("?", "/hands?"), {"places": [1, 2]})
    assert refused(write) == NOT_FOUND
    report = {"player": "lan", "reason": "Rude names", "sheet": sheet["id"]}
    assert bad_fields(minh.call("POST", "/reports", report)) == ["sheet"]
    minh.post("/reports", **report, invite_code=sheet["invite_code"])
    assert Report.objects.get().quote.endswith("Bà\nTí")

    code = lan.ok("PATCH", path, {"new_invite_code": True})["invite_code"]

    assert refused(anonymous.call("GET", link)) == NOT_FOUND
    link = f"{path}.csv?invite_code={code}"
    assert anonymous.call("GET", link).status_code == 200
    players.set_suspended(player_id=UUID(lan.id), suspended=True)
    assert refused(anonymous.call("GET", link)) == NOT_FOUND
    players.delete(player_id=UUID(lan.id))
    assert not Sheet.objects.exists()


def test_a_clubs_sheet_counts_until_it_is_disowned(lan, minh, hoa, outsider):
    club = Circle(lan, minh, hoa, terms={"ruleset": "southern", "stake": 2})
    sheet, path = start(lan, "@minh", "Bà", club=club.id)

    def standings():
        return [(r["name"], r["games"], r["stakes"]) for r in hoa.all(f"{club.path}/standings")]

    assert (sheet["ruleset"], sheet["stake"], sheet["invite_code"]) == ("southern", 2, None)
    assert minh.get("/me/events")["results"][-1]["sheet"] == sheet["id"]
    assert [each["id"] for each in hoa.all(f"/sheets?club={club.id}")] == [sheet["id"]]
    assert (len(minh.all("/sheets")), hoa.all("/sheets")) == (1, [])
    assert refused(outsider.call("GET", f"{path}?invite_code=")) == NOT_FOUND
    assert refused(minh.call("POST", f"{path}/hands", {"places": [1, 2]})) == FORBIDDEN
    for places in ([1, 2], [2, 1], [2, 1]):
        lan.post(f"{path}/hands", places=places)
    lan.ok("DELETE", f"{path}/hands/3")
    lan.ok("DELETE", f"{path}/hands/1")
    assert standings() == [("Bà", 1, 2), ("minh", 1, -2)]
    assert not list(audit.faults())
    assert [each["totals"] for each in exported(minh)] == [[-2, 2]]
    assert refused(hoa.call("POST", f"{path}/disown", {})) == FORBIDDEN

    minh.post(f"{path}/disown")

    assert minh.get(path)["players"][0]["disowned"]
    lan.post(f"{path}/hands", places=[2, 1])
    assert standings() == []
    assert lan.get("/me/events")["results"][-1]["type"] == "sheet_disowned"
    assert not list(audit.faults())


def test_blocks_removal_and_erasure_in_a_club(lan, minh, hoa):
    club = Circle(lan, minh, hoa)
    _, path = start(minh, "@hoa", "Bà", club=club.id)
    minh.post(f"{path}/hands", places=[1, 2])
    hoa.ok("PUT", "/me/blocks/minh")
    again = {"club": club.id, "players": [{"username": "hoa"}, {"name": "Bà"}]}
    assert bad_fields(minh.call("POST", "/sheets", again)) == ["players"]

    club.remove(minh)
    assert refused(minh.call("GET", path)) == NOT_FOUND
    assert refused(minh.call("POST", f"{path}/hands", {"places": [1, 2]})) == NOT_FOUND
    assert refused(minh.call("DELETE", path)) == NOT_FOUND
    assert minh.all("/sheets") == []

    hoa.ok("DELETE", "/me", {"password": PASSWORD})
    assert lan.get(path)["players"][0]["name"] is None
    Score.objects.update(stakes=9)
    assert "standings" in next(audit.faults())

    lan.ok("DELETE", club.path)
    assert refused(lan.call("GET", path)) == NOT_FOUND
    assert len(minh.all("/sheets")) == 1
    minh.ok("DELETE", path)


def test_a_named_member_who_is_removed_reads_nothing_but_may_disown(lan, minh, outsider):
    club = Circle(lan, minh)
    _, path = start(lan, "@minh", "Bà", club=club.id)
    club.remove(minh)
    lan.post(f"{path}/hands", places=[2, 1])

    for read in (path, f"{path}.csv"):
        assert refused(minh.call("GET", read)) == NOT_FOUND
    assert minh.all("/sheets") == exported(minh) == []
    assert refused(outsider.call("POST", f"{path}/disown", {})) == NOT_FOUND
    assert Score.objects.exists()

    answer = minh.call("POST", f"{path}/disown", {})

    assert (answer.status_code, answer.content) == (204, b"")
    assert not Score.objects.exists()
