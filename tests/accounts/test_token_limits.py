"""A token's `max_hold` and `last_used_on`."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import TokenHold
from games.services.pruning import prune
from tests.harness.clients import PASSWORD, seat_players, simple_move
from tests.helpers import at, chips, refused, together

OVER = (403, "over_token_limit")
TERMS = {"players": 2, "stake": 1, "clock": {"turn_seconds": 7 * 86400}}


@pytest.fixture
def limited(lan, new_client):
    def make(max_hold, scope="play"):
        return new_client().use(lan.post("/tokens", scope=scope, max_hold=max_hold)["token"])

    return make


@pytest.fixture
def hold(hoa):
    """Of a table with `TERMS`."""
    return hoa.post("/games", private=True, **TERMS)["hold"]


def test_every_way_to_sit_down_counts_for_24_hours(time, lan, minh, limited, hold):
    finished = minh.move(seat_players([minh, lan], **TERMS), action="resign")
    token, before = limited(2 * hold - 1), chips(lan)
    token.post(at(token.post("/games", **TERMS), "/leave"))
    time.jump(hours=23, minutes=59)
    theirs = minh.post("/games", **TERMS)
    for path, body in (
        ("/games", TERMS),
        ("/games/quick", TERMS),
        (at(theirs, "/join"), {}),
        (at(finished, "/rematch"), {}),
    ):
        assert refused(token.call("POST", path, body)) == OVER
    assert chips(lan) == before
    token.post("/games", stake=0)
    time.jump(minutes=1)
    token.post(at(theirs, "/join"))


def test_fees_count(minh, limited):
    cup = {"name": "Cup", "terms": {}, "rounds": 2, "entry_fee": 60}
    first, second = (minh.post("/tournaments", **cup) for _ in range(2))
    token = limited(100)
    token.post(f"/tournaments/{first['id']}/join")
    assert refused(token.call("POST", f"/tournaments/{second['id']}/join", {})) == OVER


def test_a_game_that_it_did_not_stake_counts_once(time, lan, minh, limited, hold):
    first, second = (seat_players([lan, minh], **TERMS) for _ in range(2))
    token = limited(hold)
    token.ok("PUT", at(first, "/orders"), {"auto_pass": False})
    assert refused(token.call("PUT", at(second, "/orders"), {"auto_pass": True})) == OVER
    assert refused(token.call("POST", at(second, "/moves"), {"action": "resign"})) == OVER

    time.jump(days=2)
    prune()
    token.move(second, action="resign")
    token.move(first, action="resign")
    time.jump(days=2)
    prune()
    assert not TokenHold.objects.exists()


def test_calls_at_once_cannot_pass_the_limit(lan, limited, hold):
    token = limited(2 * hold)
    answers = together(*[lambda: token.call("POST", "/games", TERMS)] * 6)
    assert sorted(answer.status_code for answer in answers) == [201] * 2 + [403] * 4
    assert chips(lan)[1] == 2 * hold


def test_a_token_with_a_limit_cannot_make_itself_another(limited):
    token = limited(10, "account")
    assert refused(token.call("POST", "/tokens", {"scope": "play"})) == (403, "forbidden")
    assert token.post("/tokens", username="lan", password=PASSWORD)["max_hold"] is None


def test_a_guest_s_token_with_a_limit_cannot_take_the_account(new_client):
    guest = new_client().sign_up(guest=True)
    token = new_client().use(guest.post("/tokens", max_hold=10)["token"])
    assert refused(token.call("POST", "/me/password", {"password": PASSWORD})) == (403, "forbidden")
    assert refused(token.call("PATCH", "/me", {"email": "a@example.org"})) == (403, "forbidden")
    token.ok("PATCH", "/me", {"language": "vi"})
    guest.post("/me/password", password=PASSWORD)


def test_use_is_written_once_a_day_and_no_limit_costs_no_statement(time, lan, minh, table):
    game = table([lan, minh], "3S 5S 7S | 4S 6S 8S", **TERMS)
    assert lan.post("/tokens")["last_used_on"] is None

    def writes_of_a_move(player):
        with CaptureQueriesContext(connection) as queries:
            player.move(game, **simple_move(player.look(game)))
        assert not any("tokenhold" in query["sql"] for query in queries)
        return sum('UPDATE "accounts_token"' in query["sql"] for query in queries)

    assert writes_of_a_move(lan) == 0
    time.jump(days=1)
    assert writes_of_a_move(minh) == 1
    assert minh.get("/tokens/current")["last_used_on"] == str(time.now.date())
