import unicodedata

import pytest

from accounts.models import Player, Token
from tests.harness.clients import PASSWORD
from tests.helpers import bad_fields, refused, together


def test_a_new_account_has_its_chips_and_a_commitment(lan):
    me = lan.get("/me")
    assert len(me.pop("next_commitment")) == 64
    assert me == {
        "id": lan.id,
        "username": "lan",
        "email": None,
        "email_confirmed": False,
        "notify_by_email": True,
        "language": "en",
        "time_zone": "UTC",
        "guest": False,
        "balance": 1000,
        "held": 0,
        "rating": 1000,
        "provisional": True,
        "listed": None,
        "holiday": {"until": None, "days_left": 30},
    }


def test_neither_token_nor_password_is_stored(lan):
    stored = f"{Token.objects.values()[0]} {Player.objects.values()[0]}"
    assert lan.token[3:] not in stored
    assert PASSWORD not in stored


@pytest.mark.parametrize("spell", [str.upper, lambda name: unicodedata.normalize("NFD", name)])
def test_names_are_unique_without_regard_to_case_or_form(sign_up, anonymous, spell):
    me = sign_up("Nguyễn Đức")
    other = {"username": spell("Nguyễn Đức"), "password": unicodedata.normalize("NFD", PASSWORD)}

    assert bad_fields(anonymous.call("POST", "/accounts", other)) == ["username"]
    assert anonymous.get(f"/players/{other['username']}")["id"] == me.id
    assert anonymous.use(anonymous.post("/tokens", **other)["token"]).get("/me")["id"] == me.id


def test_tone_marks_make_another_name(lan, sign_up):
    assert sign_up("lân").id != lan.id


@pytest.mark.parametrize(
    "name", ["", " ", "=1+1", "-a", "a/b", "<b>", "a\nb", "a  b", "a\u200bb", "\u3164", "x" * 33, 7]
)
def test_bad_names(anonymous, name):
    answer = anonymous.call("POST", "/accounts", {"username": name, "password": PASSWORD})
    assert bad_fields(answer) == ["username"]


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        ({}, ["password", "username"]),
        ({"username": "lan", "password": "short"}, ["password"]),
        ({"username": "lan", "password": "password"}, ["password"]),
        ({"username": "lan", "password": PASSWORD, "email": "a@b.org\nBcc: c@d.org"}, ["email"]),
        ({"guest": True, "username": "lan"}, ["username"]),
        ({"guest": "true"}, ["guest"]),
        ({"guest": True, "is_staff": True}, ["is_staff"]),
    ],
)
def test_bad_sign_ups_make_no_account(anonymous, body, fields):
    assert bad_fields(anonymous.call("POST", "/accounts", body)) == fields
    assert not Player.objects.exists()


def test_of_racing_sign_ups_one_gets_the_name(new_client):
    body = {"username": "lan", "password": PASSWORD}
    answers = together(*[lambda: new_client().call("POST", "/accounts", body)] * 4)
    assert sorted(answer.status_code for answer in answers) == [201, 400, 400, 400]


def test_a_guest_becomes_a_full_account(new_client):
    guest = new_client().sign_up(guest=True)
    assert guest.get("/me")["guest"]

    me = guest.post("/me/password", password=PASSWORD, username="Thảo")

    assert (me["id"], me["username"], me["guest"]) == (guest.id, "Thảo", False)
    assert new_client().post("/tokens", username="thảo", password=PASSWORD)["token"]


def test_errors_are_in_vietnamese_when_asked(anonymous):
    anonymous.http.headers["Accept-Language"] = "fr, vi-VN;q=0.9, en;q=0.8"
    answer = anonymous.call("POST", "/accounts", {"username": None, "password": "ngắn"})
    assert answer.json()["errors"] == {
        "username": ["Trường này không được là null."],
        "password": ["Mật khẩu phải có ít nhất 8 ký tự."],
    }
    answer = anonymous.call("GET", "/me")
    assert refused(answer) == (401, "unauthenticated")
    assert answer.json()["detail"].startswith("Hãy đăng nhập")


def test_a_time_zone_is_read_as_typed(lan):
    me = lan.ok("PATCH", "/me", {"time_zone": " asia/ho chi minh"})
    assert me["time_zone"] == "Asia/Ho_Chi_Minh"
    for zone in ("Asia", "localtime", "+07:00", "", None):
        assert bad_fields(lan.call("PATCH", "/me", {"time_zone": zone})) == ["time_zone"]


def test_a_time_zone_can_be_given_at_once(sign_up, anonymous):
    assert sign_up("lan", time_zone="asia/bangkok").get("/me")["time_zone"] == "Asia/Bangkok"
    unknown = anonymous.call("POST", "/accounts", {"guest": True, "time_zone": "Mars/Olympus"})
    assert bad_fields(unknown) == ["time_zone"]
