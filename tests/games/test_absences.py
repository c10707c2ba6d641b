"""No cards are dealt to a player who is not there to play them."""

from datetime import datetime, timedelta
from uuid import UUID

import pytest

from accounts.models import Player
from accounts.notices.models import Notice
from games.services import audit, presence
from tests.harness.clients import seat_players
from tests.helpers import at, chips, refused, together

SLOW = {"turn_seconds": 3600}


def awaited(game):
    return [seat["seat"] for seat in game["seats"] if seat["return_by"]]


def told(type):
    return Notice.objects.filter(type=type).order_by("at")


@pytest.fixture
def host_away(time, lan, minh):
    lan.post("/me/webhooks", url="https://hook.invalid/", types=["invited"])
    game = lan.post("/games", players=2, stake=100)
    time.goes_by(seconds=31)
    return minh.post(at(game, "/join"))


@pytest.fixture
def guest_away(time, lan, minh, hoa):
    minh.post("/me/webhooks", url="https://hook.invalid/", types=["invited"])
    game = seat_players([lan, minh], players=3, stake=100)
    time.goes_by(seconds=31)
    lan.get("/me")
    return hoa.post(at(game, "/join"))


def test_a_full_table_tells_the_absent_and_waits(host_away, time, lan, hoa):
    assert (host_away["status"], awaited(host_away)) == ("open", [0])
    return_by = datetime.fromisoformat(host_away["seats"][0]["return_by"])
    assert return_by == time.now + timedelta(minutes=2)
    time.goes_by(seconds=20)
    notice = told("table_waiting").get()
    assert str(notice.player_id) == lan.id
    assert "come back by" in notice.kind.news(notice).text
    assert refused(hoa.call("POST", at(host_away, "/join"))) == (409, "not_open")


@pytest.mark.parametrize("sign", ["call", "stream", "quick join"])
def test_it_is_dealt_once_they_are_back(host_away, time, lan, minh, sign):
    time.goes_by(seconds=5)
    if sign == "stream":
        presence.note_waiting({UUID(lan.id)})
    elif sign == "call":
        lan.get("/me")
    else:
        assert lan.post("/games/quick", players=2, stake=100)["id"] == host_away["id"]
    time.goes_by(seconds=1)
    game = minh.look(host_away)
    assert (game["status"], awaited(game)) == ("active", [])
    assert datetime.fromisoformat(game["deadline"]) == time.now + timedelta(seconds=60)
    notice = told("table_waiting").get()
    assert notice.kind.news(notice) is None


def test_one_who_comes_back_to_leave_is_not_dealt_in(guest_away, time, minh):
    assert minh.post(at(guest_away, "/leave"))["status"] == "open"
    time.goes_by(seconds=1)
    assert chips(minh) == (1000, 0)


def test_an_absent_creator_s_table_is_cancelled(host_away, time, lan, minh):
    time.goes_by(seconds=119)
    assert minh.look(host_away)["status"] == "open"
    time.goes_by(seconds=1)
    game = minh.look(host_away)
    assert (game["status"], awaited(game)) == ("cancelled", [0])
    assert chips(lan) == chips(minh) == (1000, 0)


def test_an_absent_player_loses_the_seat_and_nothing_else(guest_away, time, lan, minh, outsider):
    time.goes_by(seconds=120)
    game = lan.look(guest_away)
    assert (game["status"], game["seats"][1]["state"], awaited(game)) == ("open", "free", [])
    assert (chips(minh), chips(lan)) == ((1000, 0), (800, 200))
    notice = told("seat_lost").get()
    assert (str(notice.player_id), notice.kind.news(notice).path) == (minh.id, "/")
    assert list(audit.faults()) == []
    assert awaited(outsider.post(at(game, "/join"))) == [2]


def test_each_has_two_minutes_of_their_own(host_away, time, lan, minh, anonymous):
    time.goes_by(seconds=100)
    assert awaited(anonymous.look(host_away)) == [0, 1]
    lan.get("/me")
    time.goes_by(seconds=25)
    game = anonymous.look(host_away)
    assert (game["status"], awaited(game)) == ("open", [1])
    minh.get("/me")
    time.goes_by(seconds=1)
    assert anonymous.look(game)["status"] == "active"


def test_a_seat_that_frees_ends_the_wait(host_away, time, minh):
    assert awaited(minh.post(at(host_away, "/leave"))) == []
    time.goes_by(minutes=10)
    assert awaited(minh.post(at(host_away, "/join"))) == [0]


def test_an_outage_costs_nobody_a_seat(host_away, time, worker, anonymous):
    time.goes_by(seconds=20)
    time.jump(minutes=10)
    worker.sweep()
    time.goes_by(seconds=99)
    assert anonymous.look(host_away)["status"] == "open"
    time.goes_by(seconds=1)
    assert anonymous.look(host_away)["status"] == "cancelled"


def test_a_bot_or_a_rematch_deals_no_absent_player_in(time, lan, minh):
    finished = lan.move(seat_players([lan, minh], stake=10), action="resign")
    minh.post(at(finished, "/rematch"))
    game = seat_players([lan, minh], players=3, stake=10)
    minh.ok("DELETE", "/me/presence")
    assert awaited(lan.post(at(game, "/bots"), level="easy")) == [1]
    assert awaited(lan.post(at(finished, "/rematch"))) == [1]


def test_a_return_that_races_the_last_join_is_not_missed(time, lan, minh):
    for _ in range(5):
        game = lan.post("/games", players=2)
        time.goes_by(seconds=31)
        together(lambda: lan.get("/me"), lambda game=game: minh.post(at(game, "/join")))
        time.goes_by(seconds=1)
        assert lan.move(game, action="resign")["status"] == "finished"


@pytest.mark.parametrize(
    ("stake", "webhook", "hours", "status"),
    [
        (10, False, 25, "open"),
        (10, False, 23, "active"),
        (10, True, 25, "active"),
        (0, False, 25, "active"),
    ],
)
def test_a_slow_table_waits_only_for_one_who_would_lose_chips_unawares(
    time, lan, minh, hoa, stake, webhook, hours, status
):
    if webhook:
        lan.post("/me/webhooks", url="https://hook.invalid/", types=["invited"])
    terms = {"players": 2, "stake": stake, "clock": SLOW}
    first, second = lan.post("/games", **terms), lan.post("/games", **terms)
    time.goes_by(hours=hours)
    assert minh.post(at(second, "/join"))["status"] == status
    assert (hoa.post("/games/quick", **terms)["id"] == first["id"]) == (status == "active")
    time.goes_by(hours=0.5)
    lan.get("/me")
    time.goes_by(seconds=1)
    assert minh.look(second)["status"] == "active"


def test_a_forgotten_slow_table_closes_with_no_loss(time, lan, minh):
    game = lan.post("/games", players=2, stake=100, clock=SLOW)
    time.goes_by(days=10)
    minh.post(at(game, "/join"))
    time.goes_by(days=1)
    assert minh.look(game)["status"] == "cancelled"
    assert chips(lan) == chips(minh) == (1000, 0)


def test_the_deal_ends_the_presence_only_of_those_who_wait_for_nothing_else(table, lan, minh, hoa):
    minh.post("/games")
    cup = hoa.post("/tournaments", name="Cup", terms={}, rounds=1, entry_fee=5)
    hoa.post(f"/tournaments/{cup['id']}/join")
    table([lan, minh, hoa], "3S 9S | 4S 5S | 6S 7S", stake=1)
    watched = Player.objects.filter(present_until__isnull=False)
    assert {player.username for player in watched} == {"minh", "hoa"}
