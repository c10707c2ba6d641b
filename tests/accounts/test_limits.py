import pytest

from accounts.models import Player
from accounts.views import base as endpoint
from accounts.views.access import SIGN_UPS
from games.services import seating
from tests.harness.clients import PASSWORD, seat_players
from tests.helpers import at, refused, together
from tienlen_service.plumbing.counters import Slot, counters
from tienlen_service.plumbing.http.throttles import ACCOUNT_CALLS, ANONYMOUS_CALLS

THROTTLED = (429, "throttled")


@pytest.fixture(autouse=True)
def _limited(settings):
    settings.TIENLEN_THROTTLE = True


def sign_in(client, password, name="lan"):
    return client.call("POST", "/tokens", {"username": name, "password": password})


def test_wrong_passwords_are_limited_by_address_even_when_sent_together(lan, new_client):
    guesses = together(*[lambda: sign_in(new_client("192.0.2.1"), "a wrong guess")] * 14)

    assert sorted(guess.status_code for guess in guesses) == [401] * 10 + [429] * 4
    right = sign_in(new_client("192.0.2.1"), PASSWORD)
    assert refused(right) == THROTTLED
    assert 0 < int(right.headers["Retry-After"]) <= 300
    assert sign_in(new_client("192.0.2.2"), PASSWORD).status_code == 201


def test_right_passwords_do_not_count_as_failures(lan, anonymous):
    assert {sign_in(anonymous, PASSWORD).status_code for _ in range(35)} == {201}


def test_sign_ups_are_limited_for_a_whole_ipv6_network_whatever_the_headers_say(new_client):
    statuses = []
    for n in range(101):
        client = new_client(f"2001:db8::{n}")
        client.http.headers["X-Forwarded-For"] = f"192.0.2.{n}"
        statuses.append(client.call("POST", "/accounts", {"guest": True}).status_code)
    assert statuses == [201] * 100 + [429]


@pytest.mark.slow
def test_a_party_of_fifty_at_one_address_all_get_in_and_play(new_client):
    party = [new_client("192.0.2.1") for _ in range(50)]
    for n, person in enumerate(party):
        assert person.http.get("http://localhost/").status_code == 200
        person.sign_up(username=f"cousin {n}", password=PASSWORD)
        assert sign_in(person, "a slip of the thumb", person.username).status_code == 401
        assert sign_in(person, PASSWORD, person.username).status_code == 201
    for pair in zip(party[::2], party[1::2], strict=True):
        game = seat_players(pair, options={"instant_wins": []})
        assert pair[game["turn"]].move(pair[game["turn"]].look(game))["version"] > game["version"]


def test_a_name_that_is_refused_is_no_sign_up(lan, anonymous):
    for _ in range(SIGN_UPS.limit - 2):
        SIGN_UPS.spend("127.0.0.1")
    answers = [
        anonymous.call("POST", "/accounts", {"username": name, "password": PASSWORD}).status_code
        for name in ("lan", "LAN", "admin", "minh", "hoa")
    ]
    assert answers == [400, 400, 400, 201, 429]


def test_guesses_are_limited_while_redis_is_down(lan, anonymous, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/nothing.sock"
    counters.cache_clear()
    statuses = [sign_in(anonymous, "a wrong guess").status_code for _ in range(11)]
    assert statuses == [401] * 10 + [429]
    assert [counters().claim(Slot("streams", holder), 2) for holder in "abc"] == [True, True, False]
    counters().release(Slot("streams", "a"))
    assert counters().claim(Slot("streams", "c"), 2)
    counters.cache_clear()


def test_a_read_token_cannot_use_up_the_calls_of_its_player(lan, new_client, monkeypatch):
    reader = new_client().use(lan.post("/tokens", scope="read")["token"])
    monkeypatch.setattr(endpoint, "ACCOUNT_CALLS", ACCOUNT_CALLS._replace(limit=3))
    assert [reader.call("GET", "/me").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert lan.call("POST", "/games").status_code == 201


def test_calls_are_limited_by_account_or_else_by_address(lan, minh, anonymous):
    for _ in range(ACCOUNT_CALLS.limit):
        ACCOUNT_CALLS.spend(lan.id)
    while ANONYMOUS_CALLS.allows("127.0.0.1"):
        pass
    assert refused(lan.call("GET", "/me")) == THROTTLED
    assert refused(anonymous.call("GET", "/rulesets")) == THROTTLED
    assert refused(anonymous.use("wrong").call("GET", "/me")) == THROTTLED
    assert minh.get("/me")["id"] == minh.id


def test_a_stranger_s_mailbox_cannot_be_flooded(lan, worker, mailoutbox):
    for _ in range(8):
        lan.ok("PATCH", "/me", {"email": "stranger@example.org", "password": PASSWORD})
    worker.run()
    assert len(mailoutbox) == 5


def test_unfinished_games_are_limited(lan, minh):
    games = [lan.post("/games") for _ in range(seating.MAX_UNFINISHED_GAMES)]
    other = minh.post("/games")
    assert refused(lan.call("POST", "/games")) == (409, "too_many_games")
    assert refused(lan.call("POST", at(other, "/join"))) == (409, "too_many_games")
    lan.post(at(games[0], "/leave"))
    assert lan.post(at(other, "/join"))["you"]["seat"] == 1


def test_invitations_cannot_flood_a_player(lan, minh, worker, mailoutbox):
    Player.objects.filter(id=minh.id).update(email="minh@example.org", email_confirmed=True)
    terms = {"invite": ["minh"], "clock": {"turn_seconds": 3600}}
    assert [lan.call("POST", "/games", terms).status_code for _ in range(21)] == [201] * 20 + [400]
    worker.run()
    assert len(mailoutbox) == 20
