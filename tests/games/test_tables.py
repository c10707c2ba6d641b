"""Opening, listing, joining and leaving."""

import hashlib

import pytest

from games.models import Game
from tests.games.engine.positions import cases
from tests.harness.clients import play_together, seat_players
from tests.helpers import at, bad_fields, chips, refused


def ids(client, query=""):
    return [game["id"] for game in client.all(f"/games?limit=2&{query}")]


def test_the_defaults(lan, time):
    game = lan.post("/games")
    assert (game["status"], game["ruleset"], game["stake"]) == ("open", "classic", 0)
    customs = {"place_prices": [2, 1], "three_of_spades_win": 1, "three_of_spades_left": 0}
    assert game["rules"] == cases("rulesets")["classic"] | customs | {"covers": []}
    assert game["clock"] == {"turn_seconds": 60, "reserve_seconds": 0, "missed_turns": 3}
    assert [seat["state"] for seat in game["seats"]] == ["waiting", "free", "free", "free"]
    assert lan.get(f"/games/{game['id'].upper()}/") == game
    assert (game["series"], game["you"]["hand"], game["turn"]) == (game["id"], [], None)


def test_invitations_keep_the_next_seats_and_bots_take_the_last(lan, minh, hoa, outsider):
    game = lan.post("/games", invite=["MINH"], bots=["expert"])
    assert game["seats"][1]["invited"]["username"] == "minh"
    assert game["seats"][3]["bot"] == "expert"
    assert ids(minh, "invited=true") == [game["id"]]

    assert hoa.post(at(game, "/join"))["you"]["seat"] == 2
    assert refused(outsider.call("POST", at(game, "/join"))) == (409, "not_open")
    assert refused(hoa.call("POST", at(game, "/join"))) == (409, "already_seated")
    dealt = minh.post(at(game, "/join"))

    assert (dealt["status"], dealt["you"]["seat"], len(dealt["you"]["hand"])) == ("active", 1, 13)
    assert ids(minh, "invited=true") == []
    assert refused(minh.call("POST", at(game, "/leave"))) == (409, "not_open")


def test_the_seed_is_the_one_committed_to_before_the_table_was_opened(lan, minh):
    promised = lan.get("/me")["next_commitment"]
    game = seat_players([lan, minh], client_seed="chúc may mắn")
    assert (game["commitment"], game["server_seed"]) == (promised, None)
    assert lan.get("/me")["next_commitment"] != promised
    seed = play_together([lan, minh], game)["server_seed"]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == promised


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"ruleset": "poker"}, "ruleset"),
        ({"options": {"peeks": 9}}, "options"),
        ({"options": []}, "options"),
        ({"players": 5}, "players"),
        ({"players": "2"}, "players"),
        ({"stake": -1}, "stake"),
        ({"stake": 1.5}, "stake"),
        ({"stake": 1_000_001}, "stake"),
        ({"stake": 101, "bots": ["easy"]}, "stake"),
        ({"bots": ["hard"]}, "bots"),
        ({"bots": "easy"}, "bots"),
        ({"players": 2, "bots": ["easy", "easy"]}, "bots"),
        ({"invite": ["nobody"]}, "invite"),
        ({"invite": ["lan"]}, "invite"),
        ({"client_seed": "x" * 65}, "client_seed"),
        ({"clock": {"turn_seconds": 1}}, "clock"),
        ({"clock": {"turn_second": 5}}, "clock"),
        ({"clock": None}, "clock"),
        ({"expires_at": "2001-01-01T00:00:00Z"}, "expires_at"),
        ({"expires_at": "9999-12-31T23:59:59-10:00"}, "expires_at"),
        ({"stakes": 5}, "stakes"),
    ],
)
def test_bad_terms_open_nothing(lan, body, field):
    assert bad_fields(lan.call("POST", "/games", body)) == [field]
    assert not Game.objects.exists()


def test_a_bad_option_is_named(lan):
    answer = lan.call("POST", "/games", {"ruleset": "southern", "options": {"loss_cap": None}})
    assert "loss_cap" in answer.json()["detail"]


def test_a_player_may_join_leave_and_join_again(lan, minh):
    game = lan.post("/games", stake=10)
    for _ in range(2):
        minh.post(at(game, "/join"), client_seed="mine")
        assert chips(minh) == (970, 30)
        left = minh.post(at(game, "/leave"))
        assert (left["you"], left["seats"][1]["client_seed"], chips(minh)) == (None, "", (1000, 0))
    assert left["version"] == game["version"] + 4
    assert refused(minh.call("POST", at(game, "/leave"))) == (403, "not_seated")


def test_the_creator_s_leaving_cancels_and_never_shows_the_seed(lan, minh):
    game = seat_players([lan, minh], players=3, stake=10)
    cancelled = lan.post(at(game, "/leave"))
    assert (cancelled["status"], cancelled["server_seed"]) == ("cancelled", None)
    assert chips(lan) == chips(minh) == (1000, 0)
    assert refused(lan.call("GET", at(game, "/record"))) == (409, "not_finished")
    assert refused(lan.call("POST", at(game, "/moves"), {"action": "pass"})) == (409, "not_started")


def test_only_the_creator_adds_bots_and_only_at_a_small_stake(lan, minh):
    game, easy = seat_players([lan, minh], players=3), {"level": "easy"}
    assert refused(minh.call("POST", at(game, "/bots"), easy)) == (403, "forbidden")
    assert lan.post(at(game, "/bots"), **easy)["status"] == "active"
    assert refused(lan.call("POST", at(game, "/bots"), easy)) == (409, "not_open")
    assert bad_fields(lan.call("POST", at(lan.post("/games", stake=101), "/bots"), easy)) == [
        "stake"
    ]


@pytest.mark.parametrize(("turn_seconds", "days"), [(60, 1), (3600, 14)])
def test_a_table_that_does_not_fill_expires(time, lan, minh, hoa, turn_seconds, days):
    game = seat_players([lan, minh], players=3, stake=10, clock={"turn_seconds": turn_seconds})
    time.goes_by(days=days, seconds=-1)
    assert lan.look(game)["status"] == "open"
    time.jump(seconds=1)
    assert refused(hoa.call("POST", at(game, "/join"))) == (409, "not_open")
    time.worker.sweep()
    assert (lan.look(game)["status"], chips(minh)) == ("cancelled", (1000, 0))


def test_a_private_game_exists_only_for_those_let_in(lan, minh, hoa, outsider, anonymous):
    game = lan.post("/games", players=3, private=True, invite=["minh"])
    code = game["invite_code"]
    assert game["invite_url"] == f"http://localhost/play/{game['id']}?invite_code={code}"
    missing = outsider.call("GET", "/games/00000000-0000-0000-0000-000000000000").content
    for method, route, body in [
        *(
            ("GET", r, None)
            for r in ("", "/moves", "/record", "/stream", "/hint", "?invite_code=é")
        ),
        *(("POST", route, {}) for route in ("/join", "/leave", "/rematch")),
        ("POST", "/bots", {"level": "easy"}),
        ("POST", "/moves", {"action": "pass"}),
        ("PUT", "/orders", {}),
    ]:
        assert outsider.call(method, at(game, route), body).content == missing
    assert ids(outsider) == ids(outsider, "player=lan") == ids(anonymous) == []

    assert minh.look(game)["invite_code"] is None
    assert anonymous.get(at(game, f"?invite_code={code}"))["invite_url"] is None
    assert hoa.post(at(game, "/join"), invite_code=code)["invite_code"] == code
    assert ids(minh) == ids(hoa) == [game["id"]]


def test_lists_filter_and_page_through_games_opened_in_one_instant(time, lan, minh, anonymous):
    classic = [lan.post("/games")["id"] for _ in range(4)]
    time.jump(seconds=1)
    southern = minh.post("/games", ruleset="southern", players=2, invite=["lan"])["id"]
    minh.post(f"/games/{southern}/leave")

    assert ids(anonymous) == [southern, *sorted(classic, reverse=True)]
    for query in ("ruleset=southern", "status=cancelled", "player=MINH", f"player={minh.id}"):
        assert ids(anonymous, query) == [southern]
    assert ids(lan, f"series={southern}") == ids(lan, "mine=false") == [southern]
    assert ids(lan, "mine=1") == ids(anonymous, "status=open") == sorted(classic, reverse=True)
    assert refused(anonymous.call("GET", "/games?mine=true")) == (401, "unauthenticated")
    assert bad_fields(anonymous.call("GET", "/games?staus=open")) == ["staus"]
    assert bad_fields(anonymous.call("GET", "/games?limit=201")) == ["limit"]
    assert bad_fields(anonymous.call("GET", "/games?cursor=abc")) == ["cursor"]


def test_quick_join_takes_the_oldest_table_with_the_same_terms(time, lan, minh, hoa):
    for unlike in (
        {"private": True},
        {"stake": 1},
        {"options": {"peeks": 1}},
        {"clock": {"turn_seconds": 30}},
        {"invite": ["hoa"]},
    ):
        lan.post("/games", players=2, **unlike)
    time.jump(seconds=1)
    oldest = lan.post("/games/quick", players=2)
    assert lan.post("/games/quick", players=2)["id"] == oldest["id"]
    time.jump(seconds=1)
    lan.post("/games", players=2)

    joined = minh.post("/games/quick", players=2)

    assert (joined["id"], joined["status"]) == (oldest["id"], "active")
