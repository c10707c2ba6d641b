import unicodedata

import pytest

from accounts import names
from accounts.models import Claim, Player
from accounts.reserved import is_reserved
from games.bots.levels import LEVELS
from games.services.pruning import prune
from tests.harness.clients import PASSWORD
from tests.helpers import bad_fields, together


def signing_up(client, name):
    return client.call("POST", "/accounts", {"username": name, "password": PASSWORD})


def renaming(client, name):
    return client.call("PATCH", "/me", {"username": name})


def named_before_these_rules(client, name):
    player = Player.objects.get(id=client.id)
    player.rename(name)
    player.save()
    player.claims.all().delete()
    Claim.objects.bulk_create(Claim(player=player, look=look) for look in names.looks_of(name))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hòa", "Hoà"),
        ("THÚY", "thuý"),
        ("Khỏe Họa", "Khoẻ Hoạ"),
        ("Đức", "\u00d0ức"),
        ("đức", "\u00d0ức"),
        ("đức", "\u00f0ức"),
        ("Lan", "L\u0430n"),
        ("hoa", "\u041d\u041e\u0410"),
        ("Hoà", "H\u043e\u0300a"),
        ("lan", "Ian"),
        ("lan", "1an"),
        ("Minh", "rninh"),
        ("Long", "L0ng"),
        ("Minh", "\u041cinh"),
    ],
)
def test_look_alikes(one, other):
    assert names.looks_of(one) & names.looks_of(other)


def test_every_vietnamese_letter_and_tone_makes_another_name():
    vowels = [v + tone for v in "aăâeêioôơuưy" for tone in ("", *"\u0300\u0301\u0303\u0309\u0323")]
    words = [*(f"h{vowel}" for vowel in vowels), "hd", "hđ", "Hòa", "Hóa", "Hoa", "Лан", "蘭"]
    looks = [look for word in words for look in names.looks_of(word)]
    assert len(set(looks)) == len(looks)


@pytest.mark.parametrize(
    "name",
    [
        *("admin", "ADMIN", "Adm1n", "\u0430dmin", "admin2", "Lan admin", "a.d.m.i.n", "Operator"),
        *("admin123", "2026admin", "Adm1n007", "admin1_lan"),
        *("You", "Bạn", "Former player", "Người chơi cũ"),
        *("house", "The House", "Nhà Cái", "Quản trị viên", "Tien Len support"),
        *(
            "bot",
            "Bot 2",
            "Máy 1",
            "máy dễ",
            "easy_bot",
            "EasyBot",
            "Máy 1 Dễ",
            "hard bot",
            "A bot",
            "Tiger bot",
            "Máy Hổ",
        ),
        *(f"{level} bot" for level in LEVELS),
    ],
)
def test_names_that_pose(name):
    assert is_reserved(name)


@pytest.mark.parametrize(
    "name",
    [
        "badminton",
        "Lan's bot",
        "Abbot",
        "Mây",
        "May",
        "Dr House",
        "7",
        "bot123",
        "Bota",
        "Cat",
        "Bạn Lan",
    ],
)
def test_names_that_do_not(name):
    assert not is_reserved(name)


@pytest.mark.parametrize("name", ["L\u0430n", "house"])
def test_every_way_to_a_name_is_guarded(lan, minh, new_client, name):
    guest = new_client().sign_up(guest=True)
    answers = [
        signing_up(new_client(), name),
        renaming(minh, name),
        guest.call("POST", "/me/password", {"username": name, "password": PASSWORD}),
    ]
    assert [bad_fields(answer) for answer in answers] == [["username"]] * 3
    assert (Player.objects.count(), guest.get("/me")["guest"]) == (3, True)


def test_either_keyboard_signs_in_and_invites(sign_up, lan, anonymous):
    hoa = sign_up("Hòa Thuý")
    assert lan.post("/games", invite=["hoà thúy"])["seats"][1]["invited"]["id"] == hoa.id
    token = anonymous.post("/tokens", username="Hoà Thuý", password=PASSWORD)["token"]
    assert anonymous.use(token).get("/me")["username"] == "Hòa Thuý"


def test_older_names_keep_working(lan, minh, hoa, anonymous):
    older = {"Hòa": lan, "Hoà": minh, "admin": hoa}
    for name, client in older.items():
        named_before_these_rules(client, name)
    for name, client in older.items():
        assert anonymous.get(f"/players/{name.upper()}")["id"] == client.id
        assert renaming(client, name).is_success
    assert bad_fields(renaming(lan, "Hoà")) == ["username"]


def test_a_change_of_case_cannot_make_a_look_alike(lan, sign_up):
    assert bad_fields(renaming(sign_up("ian"), "Ian")) == ["username"]
    assert renaming(lan, "LAN").json()["username"] == "LAN"


def test_a_name_that_was_given_up_waits_30_days_for_its_owner(lan, minh, hoa, anonymous, time):
    for name in ("Liên", "lan", "Liên"):
        assert renaming(lan, name).is_success
    minh.ok("DELETE", "/me", {"password": PASSWORD})
    time.jump(days=30, seconds=-1)
    prune()
    for name in ("lan", "1an", "minh"):
        assert bad_fields(renaming(hoa, name)) == ["username"]
    time.jump(seconds=2)
    assert renaming(hoa, "lan").is_success
    assert bad_fields(signing_up(anonymous, "Liên")) == ["username"]
    prune()
    assert not Claim.objects.filter(player=None).exists()


def test_a_guest_who_has_not_played_parks_no_name(new_client, lan):
    guest = new_client().sign_up(guest=True)
    for name in ("An", "Bình", "Chi"):
        assert renaming(guest, name).is_success
    assert [renaming(lan, name).status_code for name in ("An", "Bình", "Chi")] == [200, 200, 400]


def test_only_the_two_names_held_longest_are_kept_and_still_sign_in(time, lan, minh, anonymous):
    time.jump(days=9)
    for name, minutes in {"LAN": 1, "An": 1, "Bình": 5, "Chi": 2, "Dung": 0}.items():
        assert renaming(lan, name).is_success
        time.jump(minutes=minutes)
    taken = [name for name in ("lan", "An", "Bình", "Chi") if renaming(minh, name).is_error]
    assert taken == ["lan", "Bình"]

    as_before = {"username": "lan", "password": PASSWORD}
    assert anonymous.use(anonymous.post("/tokens", **as_before)["token"]).get("/me")["id"] == lan.id
    time.jump(days=30)
    assert anonymous.call("POST", "/tokens", as_before).status_code == 401


def test_of_racing_look_alikes_one_is_taken(new_client):
    alike = ["Hòa", "Hoà", "H\u043eà", "Hò\u0430"]
    answers = together(*(lambda name=name: signing_up(new_client(), name) for name in alike))
    assert sorted(answer.status_code for answer in answers) == [201, 400, 400, 400]


def test_lengths_are_judged_on_composed_text(lan, anonymous):
    def typed(length):
        return unicodedata.normalize("NFD", "ệ" * length)

    assert renaming(lan, typed(32)).json()["username"] == "ệ" * 32
    assert lan.post("/tokens", name=typed(64))["name"] == "ệ" * 64
    assert bad_fields(lan.call("POST", "/tokens", {"name": typed(65)})) == ["name"]
    for sent, kept in ((typed(64), "ệ" * 64), (typed(2), typed(2))):
        assert lan.post("/games", client_seed=sent)["seats"][0]["client_seed"] == kept
    short = {"username": "minh", "password": typed(7)}
    assert bad_fields(anonymous.call("POST", "/accounts", short)) == ["password"]
