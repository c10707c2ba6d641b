"""The sync client against the API in this process, over a line that fails on demand."""

import time

import httpx
import pytest

from tienlen_client import ApiError, Client, errors
from tienlen_client.terminal.cards import typed_cards


class Line(httpx.WSGITransport):
    """Each of `faults` replaces one answer, after the service has done the work."""

    def __init__(self, app):
        super().__init__(app=app)
        self.faults, self.sent = [], []

    def handle_request(self, request):
        self.sent.append(request)
        answer = super().handle_request(request)
        fault = self.faults.pop(0) if self.faults else answer
        if isinstance(fault, Exception):
            raise fault
        return fault


@pytest.fixture
def line(new_client, wsgi):
    return Line(wsgi)


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(time, "sleep", (slept := []).append)
    return slept


@pytest.fixture
def client(line, pauses):
    anonymous = Client("http://localhost/", language="vi", http=httpx.Client(transport=line))
    return anonymous.with_token(anonymous.sign_up(guest=True)["token"])


def test_a_post_whose_answer_is_lost_is_made_once(client, line, pauses):
    busy = httpx.Response(503, headers={"Retry-After": "7"})
    line.faults = [httpx.ReadError("cut"), httpx.Response(502, text="<h1>Bad</h1>"), busy]
    game = client.open_table(stake=1)
    assert [each["id"] for each in client.list_games(mine=True)] == [game["id"]]
    assert (len(pauses), pauses[-1]) == (3, 7)


def test_a_key_of_the_caller_s_outlasts_a_restart(client):
    first, again = (client.with_key("table 1").open_table() for _ in range(2))
    assert first["id"] == again["id"] != client.open_table()["id"]


def test_what_may_have_been_done_is_not_repeated_without_a_key(client, line):
    line.faults = [httpx.ReadError("cut")]
    with pytest.raises(httpx.ReadError):
        client.with_token("").sign_up(guest=True)


def test_a_delete_whose_answer_is_lost_is_not_sent_again(client, line):
    game = client.open_table(bots=["easy"])
    line.sent.clear()
    line.faults = [httpx.ReadError("cut")]
    with pytest.raises(httpx.ReadError):
        client.clear_seat(game["id"], 3)
    assert len(line.sent) == 1


def test_signing_in_outlasts_a_lost_poll(client, line):
    grant = client.start_sign_in("tienlen-play")
    line.faults = [httpx.ReadError("cut"), httpx.Response(200, json={"access_token": "tl_x"})]
    assert client.finish_sign_in(grant) == "tl_x"


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (httpx.Response(200, html="<h1>Welcome</h1>"), "not from a Tiến Lên service"),
        (httpx.Response(200, json=[]), "not from a Tiến Lên service"),
        (httpx.Response(301, headers={"Location": "https://localhost/"}), "https://localhost/"),
        (httpx.Response(403, json={"code": [], "detail": 1}), "status 403"),
        (httpx.Response(500, headers={"Content-Type": "application/json"}), "status 500"),
    ],
)
def test_another_server_s_answer_is_an_api_error(client, line, answer, why):
    line.faults = [answer]
    with pytest.raises(ApiError, match=why):
        client.start_sign_in("tienlen-play")


def test_it_gives_up_after_its_attempts_or_when_told_to_wait_long(client, line, pauses):
    line.faults = [httpx.Response(503) for _ in range(client.attempts)]
    with pytest.raises(ApiError, match="status 503"):
        client.get_me()
    pauses.clear()
    problem = {"code": "throttled", "detail": "Later."}
    line.faults = [httpx.Response(429, headers={"Retry-After": "3600"}, json=problem)]
    with pytest.raises(errors.Throttled):
        client.get_me()
    assert pauses == []


def test_errors_are_raised_by_code_in_the_caller_s_language(client, line):
    game = client.open_table()
    with pytest.raises(errors.NotStarted, match="chia") as raised:
        client.make_move(game["id"], action="pass")
    assert (raised.value.status, raised.value.code) == (409, "not_started")
    line.faults = [httpx.Response(409, json={"code": "from_the_future", "detail": "No."})]
    with pytest.raises(ApiError) as raised:
        client.get_me()
    assert (type(raised.value), raised.value.code) == (ApiError, "from_the_future")


def test_lists_are_paged_at_the_client_s_own_address(client, line, settings):
    settings.TIENLEN_PUBLIC_URL = "http://elsewhere.invalid"
    opened = {client.open_table()["id"] for _ in range(5)}
    line.sent.clear()
    assert {game["id"] for game in client.list_games(mine=True, limit=2)} == opened
    assert [request.url.host for request in line.sent] == ["localhost"] * 3


def test_text_and_files_come_as_they_are(client):
    assert "welcome" in client.get_statement()
    assert client.export_me().startswith(b"PK")
    assert client.end_presence() is None


def test_a_name_stays_one_part_of_the_path(client):
    with pytest.raises(ValueError, match="not an id or a name"):
        client.unblock("..")
    with pytest.raises(errors.NotFound):
        client.unblock("../../me?")
    assert client.get_me()["username"]


def test_a_stream_resumes_after_its_last_event_and_ends_with_the_game(client, pauses):
    """In this process each connection ends after what is new, as if it had been cut."""
    game, names = client.open_table(players=2, bots=["easy"], options={"instant_wins": []}), []
    for name, _ in client.stream_game(game["id"]):
        if not names:
            client.make_move(game["id"], action="resign")
        names.append(name)
    assert names == ["game", "move", "game"]
    assert len(pauses) == 2
    assert min(pauses) >= 0.25


HAND = ["3S", "9S", "9H", "10H", "JD", "2S"]


@pytest.mark.parametrize(
    "typed", ["9s 9h", "9S,9H", "9♠️ 9♡", "9s9h", " 9 9 ", "99", "９ｓ ９", "9h 9"]
)
def test_cards_are_read_as_people_type_them(typed):
    assert sorted(typed_cards(typed, HAND)) == ["9H", "9S"]


@pytest.mark.parametrize(
    ("typed", "why"), [("9", "9♠ 9♥. Give the suits"), ("j j", "that many"), ("9s x", "X is not")]
)
def test_unclear_cards_are_refused_with_the_reason(typed, why):
    with pytest.raises(ValueError, match=why):
        typed_cards(typed, HAND)
