"""Changing a tournament, repeating it weekly, and holding it in a club."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from games.clubs.models import Club
from games.engine.flaws import Flaw
from games.proof.tournaments.verify import verify_tournament
from games.services import audit
from games.tournaments.models import Tournament
from games.tournaments.services import opening, rounds
from games.tournaments.weekly import Weekly
from tests.games.tournaments.leagues import SLOW
from tests.harness.clients import PASSWORD
from tests.helpers import together
from tienlen_service.plumbing.clock import rfc3339

WEEKLY = {"every": "week"}


def in_days(time, days):
    return rfc3339(time.now + timedelta(days=days))


def change(cup, **body):
    return cup.organiser.call("PATCH", cup.path, body).json()


def events(player):
    return [event["type"] for event in player.all("/me/events?after=0")]


def test_anything_changes_until_another_enters(league, organiser, lan):
    cup = league(organiser, lan, description="Mang mứt\r\ntheo")
    lan.post(f"{cup.path}/leave")
    seen = lan.get(cup.path)
    after = change(cup, entry_fee=300, terms={"clock": {"turn_seconds": 30}}, bot=None)
    assert after["terms"] == seen["terms"] | {
        "clock": seen["terms"]["clock"] | {"turn_seconds": 30}
    }
    assert (after["description"], after["rounds"], after["pot"]) == ("Mang mứt\ntheo", 2, 300)
    assert (organiser.get("/me")["held"], after["you"]["state"]) == (300, "entered")
    assert change(cup, entry_fee=5000)["code"] == "insufficient_chips"
    assert cup.get() == after

    stale = lan.call("POST", f"{cup.path}/join", {"revision": seen["revision"]})
    assert (stale.json()["code"], lan.get("/me")["held"]) == ("terms_changed", 0)
    cup.code = change(cup, private=True)["invite_code"]
    assert lan.call("GET", cup.path).status_code == 404
    cup.join(lan)
    record = json.loads(cup.start().finish().record())
    assert verify_tournament(record).summary["description"] == "Mang mứt\ntheo"
    with pytest.raises(Flaw):
        verify_tournament(record | {"description": "Another"})
    organiser.ok("DELETE", "/me", {"password": PASSWORD})
    assert lan.get(cup.path)["description"] == ""


def test_nobody_enters_for_an_earlier_start_than_they_saw(time, league, lan):
    cup = league(starts_at=in_days(time, 2))
    seen = {"revision": cup.get()["revision"]}
    assert change(cup, starts_at=in_days(time, 3))["revision"] == seen["revision"]
    change(cup, starts_at=in_days(time, 0.001))
    assert lan.call("POST", f"{cup.path}/join", seen).json()["code"] == "terms_changed"


def test_what_an_entrant_agreed_to_stays(time, league, lan, minh):
    cup = league(lan, minh, starts_at=in_days(time, 2))
    before = cup.get()
    for body in (
        *({"entry_fee": 11}, {"prizes": [100]}, {"rounds": 3}, {"terms": {"players": 3}}),
        *({"late_entry": True}, {"bot": None}, {"max_players": 2}, {"private": True}),
        *({"starts_at": in_days(time, 1)}, {"starts_at": None}, {"games_per_round": 2}),
    ):
        assert change(cup, name="Another", **body)["code"] == "terms_fixed", body
    assert lan.call("PATCH", cup.path, {"name": "Mine"}).status_code == 403
    assert change(cup, entry_fee=10, terms=before["terms"]) == before
    assert "tournament_changed" not in events(lan)

    assert change(cup, name="Later", starts_at=in_days(time, 3))["name"] == "Later"
    assert "tournament_changed" in events(lan)
    time.goes_by(days=2)
    assert cup.status == "open"
    time.goes_by(days=1)
    assert (cup.status, change(cup, name="Too late")["code"]) == ("active", "not_open")


def test_a_change_of_fee_races_a_join_and_a_start(league, organiser, lan):
    cup = league(organiser, terms=SLOW)
    changed, joined, _ = together(
        lambda: change(cup, entry_fee=300),
        lambda: lan.call("POST", f"{cup.path}/join", {"revision": 0}).json(),
        lambda: organiser.call("POST", f"{cup.path}/start", {}),
    )
    held = [player.get("/me")["held"] for player in (organiser, lan)]
    assert (held, changed.get("code"), joined.get("code")) in (
        ([300, 0], None, "terms_changed"),
        ([10, 10], "terms_fixed", None),
        ([10, 10], "not_open", None),
    )
    assert list(audit.faults()) == []


def test_a_start_time_is_no_way_round_the_entrants_presence(time, league, lan):
    assert change(league(lan), starts_at=in_days(time, 0.001))["code"] == "terms_fixed"
    assert change(league(lan, entry_fee=0), starts_at=in_days(time, 1))["starts_at"]


@pytest.mark.parametrize(
    ("zone", "usual", "starts"),
    [
        ("America/Los_Angeles", "2027-03-06T19:00", ["03-14 03:00", "03-21 02:00"]),
        ("Europe/Berlin", "2027-03-21T02:30", ["03-28 01:30", "04-04 00:30"]),
        ("Europe/Berlin", "2027-10-24T02:30", ["10-31 00:30", "11-07 01:30"]),
        ("Australia/Lord_Howe", "2027-09-26T02:15", ["10-02 15:45", "10-09 15:15"]),
    ],
)
def test_the_hour_survives_a_gap_and_a_fold(zone, usual, starts):
    week = Weekly(zone, usual, None)
    for start in starts:
        week = week.after(week.start)
        assert f"{week.start:%m-%d %H:%M}" == start


def test_each_week_opens_once_in_the_organisers_zone(time, league, organiser, lan, minh, hoa):
    time.now = datetime(time.now.year + 1, 3, 1, tzinfo=UTC)
    organiser.ok("PATCH", "/me", {"time_zone": "America/New_York"})
    # The clocks go forward between the 8th and the 14th.
    day = f"{time.now.year}-03-{{:02}}".format
    repeat = WEEKLY | {"until": day(21)}
    cup = league(lan, minh, hoa, starts_at=f"{day(7)}T20:00-05:00", repeat=repeat, private=True)
    organiser.ok("DELETE", f"{cup.path}/entrants/hoa")
    change(cup, starts_at=f"{day(7)}T22:00", time_zone="America/New_York")
    time.jump(days=7, hours=3)
    together(*[lambda: rounds.run(tournament_id=cup.id)] * 3)
    second = lan.get(f"/tournaments/{cup.get()['next']}?invite_code={cup.code}")
    assert second["starts_at"] == f"{day(15)}T00:00:00.000Z"
    assert (second["entrants"], second["terms"]) == (0, cup.get()["terms"])
    assert second["commitment"] != cup.get()["commitment"]
    joining = hoa.call("POST", f"/tournaments/{second['id']}/join", {"invite_code": cup.code})
    assert joining.status_code == 403

    # Nobody comes, which cancels that week and not the event.
    for _ in range(3):
        time.goes_by(days=7)
    weeks = organiser.all("/tournaments?mine=true")
    assert [week["starts_at"][:10] for week in weeks] == [day(22), day(15), day(8)]
    assert weeks[0]["cancelled_because"] == "too_few"
    assert (weeks[0]["next"], weeks[0]["repeat"]["next_at"]) == (None, None)
    assert list(audit.faults()) == []


def test_a_start_typed_in_a_gap_keeps_its_hour(time, league):
    time.now = datetime(2027, 3, 20, tzinfo=UTC)
    cup = league(starts_at="2027-03-28T02:30", time_zone="Europe/Berlin", repeat=WEEKLY).get()
    assert cup["starts_at"] == "2027-03-28T01:30:00.000Z"
    assert cup["repeat"]["next_at"] == "2027-04-04T00:30:00.000Z"


def test_how_a_repeat_moves_and_ends(time, league, organiser, lan, minh, monkeypatch):
    cancelled, stopped, late = [
        league(lan, minh, starts_at=in_days(time, 2), repeat=WEEKLY) for _ in range(3)
    ]
    assert change(late, starts_at=in_days(time, 9))["repeat"]["next_at"] == in_days(time, 16)
    change(late, starts_at=in_days(time, 9.5))
    assert change(late, repeat=WEEKLY)["repeat"]["next_at"] == in_days(time, 16)
    moved = change(late, starts_at=in_days(time, 10), repeat=WEEKLY)
    assert moved["repeat"]["next_at"] == in_days(time, 17)
    assert change(stopped, repeat=WEEKLY | {"until": "2020-01-01"})["errors"].keys() == {"repeat"}
    assert change(league(), repeat=WEEKLY)["errors"].keys() == {"starts_at"}
    organiser.post(f"{cancelled.path}/cancel")
    change(stopped, repeat=None)
    # After a long outage, the weeks that were missed are not made up.
    time.goes_by(days=25)
    assert (cancelled.get()["next"], stopped.get()["next"]) == (None, None)
    path = f"/tournaments/{late.get()['next']}"
    assert organiser.get(path)["starts_at"] == in_days(time, 6)

    monkeypatch.setattr(opening, "MAX_ORGANISED", 2)
    time.goes_by(days=6)
    assert organiser.get(path)["next"] is None
    assert "tournament_not_repeated" in events(organiser)
    Tournament.objects.filter(id=late.id).update(repeat=None)
    assert "it has a next week's" in " ".join(audit.faults())


def test_a_clubs_tournament(time, league, organiser, lan, minh, outsider):
    club = Club.objects.create(name="Nhà", terms={"ruleset": "northern", "stake": 5})
    for player in (organiser, lan, minh):
        club.members.create(player_id=player.id)
    body = {"name": "Tết", "rounds": 1, "club": str(club.id)}
    assert outsider.call("POST", "/tournaments", body).status_code == 404
    assert organiser.call("POST", "/tournaments", body | {"private": False}).status_code == 400
    assert organiser.post("/tournaments", **body)["terms"]["ruleset"] == "northern"
    cup = league(club=str(club.id), starts_at=in_days(time, 1), repeat=WEEKLY)
    league()
    assert change(cup, private=False)["errors"].keys() == {"private"}
    assert len(lan.all(f"/tournaments?club={club.id}")) == 2
    assert outsider.all(f"/tournaments?club={club.id}") == []
    assert outsider.call("POST", f"{cup.path}/join", {}).status_code == 404
    code, cup.code = cup.code, None
    cup.join(lan)
    cup.join(minh)
    club.members.create(player_id=outsider.id)
    assert outsider.call("POST", f"{cup.path}/join", {}, key="once").is_success
    outsider.post(f"{cup.path}/leave")
    club.members.filter(player=outsider.id).delete()
    assert outsider.call("POST", f"{cup.path}/join", {}, key="once").status_code == 404
    (game,) = cup.start().in_play
    assert (game["club"], game["stake"], game["ruleset"]) == (str(club.id), 0, "northern")

    following = f"/tournaments/{cup.get()['next']}?invite_code={code}"
    club.members.filter(player=minh.id).delete()
    assert lan.get(following)["club"] == str(club.id)
    assert (minh.call("GET", following).status_code, minh.get(cup.path)["id"]) == (404, cup.id)
    club.members.filter(player=organiser.id).delete()
    time.goes_by(days=8)
    assert organiser.get(following)["next"] is None
