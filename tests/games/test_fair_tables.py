"""Nobody is seated with someone who is absent, unwanted or not meant."""

from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.notices.models import Notice
from games.services import audit, invitations, presence
from tests.harness.clients import seat_players
from tests.helpers import at, bad_fields, chips, refused, together


def quick(player, **terms):
    return player.post("/games/quick", **{"players": 2} | terms)


def present(viewer, game):
    return [seat["present"] for seat in viewer.look(game)["seats"]]


def test_quick_join_passes_over_one_who_has_gone_until_they_are_back(time, lan, minh, hoa):
    left = quick(lan, stake=100)
    time.jump(seconds=30)
    assert present(minh, left) == [True, None]
    time.jump(seconds=1)
    assert present(minh, left) == [False, None]
    assert quick(minh, stake=100)["status"] == "open"

    lan.get("/me")

    assert quick(hoa, stake=100)["id"] == left["id"]
    assert present(hoa, left) == [None, None]


def test_a_stream_and_a_bot_are_present_and_a_webhook_is_not(time, lan, minh, hoa, anonymous):
    minh.post("/me/webhooks", url="https://hook.invalid/")
    game = seat_players([lan, minh], players=4, bots=["easy"])
    time.jump(minutes=5)
    assert present(anonymous, game) == [False, False, None, True]
    presence.note_waiting({UUID(each.id) for each in (lan, minh, hoa)})
    time.jump(seconds=presence.WAITING_EVERY)
    assert present(anonymous, game) == [True, True, None, True]
    assert quick(hoa, players=4)["id"] == game["id"]


def test_presence_does_not_matter_at_a_slow_table(time, lan, minh):
    game = quick(lan, clock={"turn_seconds": 3600})
    time.jump(days=1)
    assert present(minh, game) == [None, None]
    assert quick(minh, clock={"turn_seconds": 3600})["id"] == game["id"]


def test_presence_costs_nothing_once_the_cards_are_dealt(time, lan, minh):
    seat_players([lan, minh])
    time.jump(seconds=2)
    lan.get("/me")
    time.jump(seconds=2)
    with CaptureQueriesContext(connection) as queries:
        lan.get("/me")
    assert not [query for query in queries if "UPDATE" in query["sql"] or "seat" in query["sql"]]


def test_a_declined_seat_is_told_of_and_goes_to_no_stranger(lan, minh, hoa):
    lan.post("/me/webhooks", url="https://hook.invalid/")
    game = lan.post("/games", players=2, invite=["minh"])

    assert minh.post(at(game, "/leave"))["seats"][1]["invitation_declined"]

    notice = Notice.objects.get()
    assert (notice.type, str(notice.player_id)) == ("invitation_declined", lan.id)
    assert quick(hoa)["id"] != game["id"]
    assert not lan.post(at(game, "/invite"), username="hoa")["seats"][1]["invitation_declined"]
    assert hoa.post(at(game, "/join"))["status"] == "active"


def test_a_host_replaces_a_friend_and_a_bot(lan, minh, hoa, outsider):
    clock = {"reserve_seconds": 90}
    game = lan.post("/games", players=3, invite=["minh"], bots=["easy"], private=True, clock=clock)
    for seat in (1, 2, 2):
        lan.ok("DELETE", at(game, f"/seats/{seat}"))
    assert refused(minh.call("POST", at(game, "/join"))) == (404, "not_found")

    lan.post(at(game, "/invite"), username="hoa", seat=2)
    lan.post(at(game, "/invite"), username="outsider")

    assert hoa.post(at(game, "/join"))["you"]["seat"] == 2
    dealt = outsider.post(at(game, "/join"))
    assert [seat["reserve_seconds"] for seat in dealt["seats"]] == [90] * 3
    assert refused(lan.call("DELETE", at(game, "/seats/1"))) == (409, "not_open")


def test_what_a_host_cannot_do(lan, minh, hoa):
    game = seat_players([lan, minh], players=3)

    def invite(host, name, **seat):
        return host.call("POST", at(game, "/invite"), {"username": name, **seat})

    assert refused(invite(minh, "hoa")) == (403, "forbidden")
    assert refused(minh.call("DELETE", at(game, "/seats/2"))) == (403, "forbidden")
    assert bad_fields(invite(lan, "minh")) == bad_fields(invite(lan, "nobody")) == ["username"]
    assert bad_fields(invite(lan, "hoa", seat=3)) == ["seat"]
    assert refused(invite(lan, "hoa", seat=1)) == (409, "not_open")
    assert refused(lan.call("DELETE", at(game, "/seats/1"))) == (409, "already_seated")
    assert refused(lan.call("DELETE", at(game, "/seats/3"))) == (404, "not_found")
    assert lan.look(game)["version"] == game["version"]


def test_a_seat_goes_to_the_friend_who_joins_or_is_cleared_never_both(lan, minh):
    game = lan.post("/games", players=3, invite=["minh"], private=True, stake=10)
    joined, cleared = together(
        lambda: minh.call("POST", at(game, "/join")),
        lambda: lan.call("DELETE", at(game, "/seats/1")),
    )
    assert joined.is_success != cleared.is_success
    assert chips(minh)[1] == (game["hold"] if joined.is_success else 0)


@pytest.fixture
def finished(table, lan, minh):
    """Seat 1 has won."""
    return lan.move(table([lan, minh], "3S 5S | 4S 6S", stake=10), action="resign")


def test_a_substitute_has_neither_the_score_nor_the_lead(finished, lan, minh, hoa, outsider):
    game = lan.post(at(finished, "/rematch"))
    lan.ok("DELETE", at(game, "/seats/1"))
    assert quick(outsider, stake=10)["id"] != game["id"]
    assert refused(minh.call("POST", at(finished, "/rematch"))) == (409, "not_open")
    lan.post(at(game, "/invite"), username="outsider")
    assert outsider.post(at(game, "/leave"))["status"] == "open"
    lan.post(at(game, "/invite"), username="hoa")

    game = hoa.post(at(game, "/join"))

    assert ([seat["series_stakes"] for seat in game["seats"]], game["turn"]) == ([-1, 0], 0)
    assert refused(minh.call("POST", at(finished, "/rematch"))) == (409, "not_open")


def test_the_audit_follows_a_series_past_a_substitute(lan, minh, hoa):
    finished = lan.move(seat_players([lan, minh], stake=10), action="resign")
    game = lan.post(at(finished, "/rematch"))
    lan.ok("DELETE", at(game, "/seats/1"))
    lan.post(at(game, "/invite"), username="hoa")
    hoa.move(hoa.post(at(game, "/join")), action="resign")
    assert list(audit.faults()) == []


def test_a_friend_who_is_invited_back_has_both_again(finished, lan, minh):
    game = lan.post(at(finished, "/rematch"))
    lan.ok("DELETE", at(game, "/seats/1"))
    lan.post(at(game, "/invite"), username="minh")
    game = minh.post(at(finished, "/rematch"))
    assert ([seat["series_stakes"] for seat in game["seats"]], game["turn"]) == ([-1, 1], 1)


def test_a_rematch_is_offered_three_times_at_most(finished, lan, minh):
    for _ in range(3):
        minh.post(at(lan.post(at(finished, "/rematch")), "/leave"))
    assert refused(lan.call("POST", at(finished, "/rematch"))) == (409, "not_open")
    minh.post(at(finished, "/rematch"))
    assert lan.post(at(finished, "/rematch"))["status"] == "active"


def test_no_number_of_strangers_keeps_an_invitation_out(
    finished, lan, minh, hoa, new_client, monkeypatch
):
    monkeypatch.setattr(invitations, "FROM_A_STRANGER", 3)
    monkeypatch.setattr(invitations, "CROWDED", 5)

    def invited(host):
        return sum(host.call("POST", "/games", {"invite": ["lan"]}).is_success for _ in range(4))

    assert [invited(new_client().sign_up(guest=True)) for _ in range(4)] == [3, 2, 1, 1]
    assert (invited(hoa), invited(minh)) == (1, 4)


def test_a_block_keeps_a_player_from_my_tables(finished, lan, minh, hoa):
    waiting = [minh.post("/games", invite=["lan"]), minh.post(at(finished, "/rematch"))]
    others = hoa.post("/games", invite=["lan"])

    lan.ok("PUT", "/me/blocks/minh")

    assert [game["id"] for game in lan.all("/games?invited=true")] == [others["id"]]
    assert bad_fields(minh.call("POST", "/games", {"invite": ["lan"]})) == ["invite"]
    again = minh.call("POST", at(waiting[0], "/invite"), {"username": "lan"})
    assert bad_fields(again) == ["username"]
    assert refused(minh.call("POST", at(finished, "/rematch"))) == (403, "forbidden")
    lan.post(at(others, "/join"))
    assert refused(minh.call("POST", at(others, "/join"))) == (403, "forbidden")
    for stake, pair in enumerate([(lan, minh), (minh, lan)]):
        assert [quick(player, stake=stake)["status"] for player in pair] == ["open", "open"]

    lan.ok("DELETE", "/me/blocks/minh")
    assert minh.post(at(others, "/join"))["you"]


def test_games_are_listed_by_when_they_were_opened(time, lan):
    first = lan.post("/games")
    time.jump(seconds=1)
    second = lan.post("/games")
    for bound, game in (("since", second), ("until", first)):
        assert [g["id"] for g in lan.all(f"/games?{bound}={second['created_at']}")] == [game["id"]]
        for number in ("1766656800", "2026", "20261301", "5", "1.5"):
            assert bad_fields(lan.call("GET", f"/games?{bound}={number}")) == [bound]
