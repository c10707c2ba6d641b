from datetime import timedelta

import pytest

from accounts.models import Player
from accounts.notices.models import Notice
from games.services import audit
from games.tournaments.models import Tournament
from games.tournaments.services import entering, opening
from tests.games.tournaments.leagues import SLOW
from tests.helpers import at, bad_fields, chips, refused, together

LEAST = {"name": "Tết", "terms": {}, "rounds": 1}


def test_the_defaults_and_a_name_as_it_is_typed(lan):
    made = lan.post("/tournaments", **LEAST | {"name": " Te\u0302\u0301t \n league "})
    expected = {"name": "Tết league", "status": "open", "round": 0, "games_per_round": 1}
    expected |= {"prizes": [50, 30, 20], "bot": "medium", "seed": None, "you": None}
    assert made.items() >= expected.items()
    again = lan.post("/tournaments", **LEAST | {"terms": made["terms"]})
    assert (again["terms"], again["rules"]) == (made["terms"], made["rules"])
    assert again["commitment"] != made["commitment"]


def test_bad_terms_name_their_field_and_change_nothing(lan):
    bad = {
        "name": ["", "  ", "x" * 81, "a\u202eb", "\u200d", "\u3164", 5],
        "rounds": [0, 31, "3", None],
        "games_per_round": [0, 11],
        "entry_fee": [-1, 1.5, 10**7],
        "prizes": [[], [50, 30], [110, -10], [1] * 101, "100"],
        "starts_at": ["2001-01-01", "9999-01-01", "soon", 20270101, "1"],
        "max_players": [1, 257],
        "bot": ["clever"],
        "terms": [[], {"players": 5}, {"stake": 1}, {"holidays": True}, {"options": {"x": 1}}],
    }
    for field, values in bad.items():
        for value in values:
            answer = lan.call("POST", "/tournaments", LEAST | {field: value})
            assert bad_fields(answer) == [field], value
    answer = lan.call("POST", "/tournaments", LEAST | {"terms": {"clock": {"turn_seconds": 1}}})
    assert answer.json()["errors"]["terms"][0].startswith("clock: turn_seconds: ")
    assert (lan.get("/tournaments")["results"], chips(lan)) == ([], (1000, 0))


def test_the_fee_is_held_from_joining_until_leaving_or_cancelling(league, organiser, lan, minh):
    cup = league(lan, minh)
    assert chips(lan) == (990, 10)
    assert refused(lan.call("POST", f"{cup.path}/join")) == (409, "already_seated")
    assert lan.post(f"{cup.path}/leave")["entrants"] == 1
    assert chips(lan) == (1000, 0)
    assert refused(lan.call("POST", f"{cup.path}/leave"))[1] == "not_seated"
    assert refused(organiser.call("POST", f"{cup.path}/start")) == (409, "too_few_entrants")
    assert cup.join(lan)["pot"] == 20
    for route in ("start", "cancel"):
        assert refused(lan.call("POST", f"{cup.path}/{route}")) == (403, "forbidden")

    assert organiser.post(f"{cup.path}/cancel")["status"] == "cancelled"

    assert chips(lan) == chips(minh) == (1000, 0)
    assert [entry["tournament"] for entry in minh.all("/me/ledger")].count(cup.id) == 2
    for route in ("join", "start", "cancel"):
        assert refused(organiser.call("POST", f"{cup.path}/{route}")) == (409, "not_open")
    assert list(audit.faults()) == []


def test_one_who_cannot_pay_is_not_entered(league, lan):
    cup = league(entry_fee=1001)
    assert refused(lan.call("POST", f"{cup.path}/join"))[1] == "insufficient_chips"
    assert (cup.standings, cup.get()["entrants"]) == ({}, 0)


def test_the_last_place_goes_to_one_of_those_who_race_for_it(league, lan, minh, hoa):
    cup = league(lan, max_players=2)
    answers = together(*(lambda p=p: p.call("POST", f"{cup.path}/join") for p in (minh, hoa)))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert sorted([chips(minh), chips(hoa)]) == [(990, 10), (1000, 0)]


def test_a_repeated_request_opens_and_enters_once(lan):
    first, again = (lan.call("POST", "/tournaments", LEAST | {"entry_fee": 5}, "a") for _ in "12")
    assert first.json() == again.json()
    path = f"/tournaments/{first.json()['id']}/join"
    assert [lan.call("POST", path, {}, "b").json()["entrants"] for _ in "12"] == [1, 1]
    assert chips(lan) == (995, 5)


def test_a_repeat_after_the_starting_time_gets_the_tournament_that_was_opened(lan, time):
    body = LEAST | {"starts_at": (time.now + timedelta(seconds=5)).isoformat()}
    first = lan.call("POST", "/tournaments", body, "a")
    time.jump(seconds=6)
    assert lan.call("POST", "/tournaments", body, "a").json() == first.json()


def test_the_limits_on_unfinished_tournaments(league, organiser, lan, monkeypatch):
    monkeypatch.setattr(entering, "MAX_ENTERED", 1)
    first, second, *_ = [league() for _ in range(opening.MAX_ORGANISED)]
    first.join(lan)
    assert refused(organiser.call("POST", "/tournaments", LEAST)) == (409, "too_many_tournaments")
    assert refused(lan.call("POST", f"{second.path}/join")) == (409, "too_many_tournaments")
    organiser.post(f"{first.path}/cancel")
    league(lan)


def test_a_private_one_is_for_those_in_it_and_its_link(league, lan, minh, hoa, outsider, anonymous):
    cup = league(lan, minh, hoa, private=True).start()
    routes = ("", "/standings", "/standings.csv", "/games", "/tables", "/history")
    paths = [*(cup.path + route for route in routes), *map(at, cup.in_play)]
    seed = Tournament.objects.get().seed
    for path in paths:
        assert refused(outsider.call("GET", path)) == (404, "not_found")
        assert anonymous.call("GET", f"{path}?invite_code={cup.code}").is_success
        for watcher in (cup.organiser, lan, hoa):
            answer = watcher.call("GET", path)
            assert answer.is_success
            assert seed not in answer.text
    for route in ("join", "leave", "start", "cancel"):
        assert refused(outsider.call("POST", f"{cup.path}/{route}")) == (404, "not_found")
    assert [game["you"] for game in cup.in_play] == [None, None]
    assert refused(lan.call("GET", f"{cup.path}/record")) == (409, "not_finished")
    assert lan.get(cup.path)["invite_url"].endswith(f"{cup.path}?invite_code={cup.code}")
    assert anonymous.get(f"{cup.path}?invite_code={cup.code}")["invite_code"] is None


def test_the_list(league, lan, minh, anonymous):
    hidden, mine, other = league(lan, private=True), league(lan, minh).start(), league()

    def listed(player, query=""):
        return [tournament["id"] for tournament in player.all(f"/tournaments?limit=2{query}")]

    assert listed(lan) == [other.id, mine.id, hidden.id]
    assert listed(minh) == listed(anonymous) == [other.id, mine.id]
    assert listed(lan, "&mine=true") == [mine.id, hidden.id]
    assert listed(lan, "&status=active") == [mine.id]


@pytest.mark.parametrize(("scheduled", "days"), [(True, 1), (False, 30)])
def test_one_that_cannot_start_is_cancelled(league, lan, time, scheduled, days):
    starts_at = (time.now + timedelta(days=1)).isoformat() if scheduled else None
    cup = league(lan, starts_at=starts_at)
    time.goes_by(days=days, seconds=-1)
    assert cup.status == "open"
    time.goes_by(seconds=1)
    assert (cup.status, chips(lan)) == ("cancelled", (1000, 0))


def test_the_organiser_removes_an_entrant_for_good(league, organiser, lan, minh, hoa, mailoutbox):
    Player.objects.filter(id=lan.id).update(email="lan@example.org", email_confirmed=True)
    cup = league(lan, minh, hoa, private=True)
    path = f"{cup.path}/entrants"
    assert refused(minh.call("DELETE", f"{path}/lan")) == (403, "forbidden")
    assert organiser.ok("DELETE", f"{path}/LAN")["pot"] == 20
    assert refused(organiser.call("DELETE", f"{path}/lan")) == (404, "not_found")
    again = lan.call("POST", f"{cup.path}/join", {"invite_code": cup.code})
    assert (refused(again), chips(lan)) == ((403, "forbidden"), (1000, 0))
    cup.start()
    assert "removed you from Tết" in mailoutbox[0].subject
    assert refused(organiser.call("DELETE", f"{path}/minh")) == (409, "not_open")
    cup.finish()


def test_one_whom_the_organiser_has_blocked_cannot_enter(league, organiser, lan):
    organiser.ok("PUT", "/me/blocks/lan")
    cup = league()
    assert refused(lan.call("POST", f"{cup.path}/join")) == (403, "forbidden")
    assert (cup.standings, chips(lan)) == ({}, (1000, 0))


@pytest.mark.parametrize("scheduled", [False, True])
def test_a_fast_one_with_a_fee_is_not_started_on_the_absent(league, lan, minh, time, scheduled):
    Player.objects.filter(id=minh.id).update(has_webhooks=True)
    starts_at = (time.now + timedelta(days=1)).isoformat() if scheduled else None
    cup = league(lan, minh, starts_at=starts_at)
    time.jump(hours=1)
    lan.get(cup.path)
    answer = cup.organiser.call("POST", f"{cup.path}/start")
    assert (refused(answer), answer.json()["absent"]) == ((409, "entrants_absent"), [minh.id])
    assert "Not here: minh." in answer.json()["detail"]
    assert [(n.type, str(n.player_id)) for n in Notice.objects.all()] == [
        ("entrant_awaited", minh.id)
    ]
    minh.get(cup.path)
    assert cup.start().status == "active"


@pytest.mark.parametrize("terms", [{"entry_fee": 0}, {"terms": SLOW}])
def test_a_free_or_slow_one_starts_without_waiting(league, lan, minh, time, terms):
    cup = league(lan, minh, **terms)
    time.jump(hours=1)
    assert cup.start().status == "active"


def test_a_name_keeps_its_emoji_and_loses_what_is_invisible(lan):
    flag = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
    made = lan.post("/tournaments", **LEAST | {"name": f"Giải\u200b Tết {flag}"})
    assert made["name"] == f"Giải Tết {flag}"


def test_names_stay_text_in_a_spreadsheet(league, sign_up):
    plain, risky = ["Hòa", "May", "Mark 2"], ["007", "1e5", "3-4", "True", "May 5", "sept2", "3 pm"]
    cup = league(*map(sign_up, plain + risky))
    header, *rows = cup.organiser.call("GET", f"{cup.path}/standings.csv").text.splitlines()
    assert header == "\ufeffrank,player,stakes,games,wins,prize"
    assert rows == [f"1,{name},0,0,0,0" for name in [*plain, *(f"'{name}" for name in risky)]]


def test_an_operator_sees_no_seed_and_can_cancel(league, lan, admin_client):
    cup, url = league(lan), "/admin/tournaments/tournament/"
    page = admin_client.get(f"{url}{cup.id}/change/").text
    assert "lan" in page
    assert Tournament.objects.get().seed not in page
    assert cup.id in admin_client.get(f"{url}?q=lan").text
    action = {"action": "cancel", "_selected_action": [cup.id]}
    admin_client.post(url, action | {"reason": " "})
    assert cup.status == "open"
    admin_client.post(url, action | {"reason": "a swindle"})
    assert (cup.status, chips(lan)) == ("cancelled", (1000, 0))
    assert "Cancelled: a swindle" in admin_client.get(f"{url}{cup.id}/history/").text


def test_an_operator_removes_an_abusive_name(league, lan, minh, admin_client, verify):
    cup = league(lan, minh, name="Something vile").start().finish()
    action = {"action": "remove_name", "_selected_action": [cup.id], "reason": "abuse"}
    admin_client.post("/admin/tournaments/tournament/", action)
    assert cup.get()["name"] == f"#{cup.id[:8]}"
    assert b"vile" not in cup.record()
    assert verify(cup.record())[0] == 0
