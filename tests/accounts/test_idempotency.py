from uuid import UUID

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import IntegrityError, connection

from accounts.models import IdempotencyKey, Player, Token
from accounts.notices.models import Webhook
from accounts.services.idempotency import Repeat, is_used, once
from games.models import Game
from games.services.pruning import prune
from tests.harness.clients import PASSWORD
from tests.helpers import at, bad_fields, chips, refused


def test_a_repeat_does_nothing_and_shows_the_resource_as_it_is_now(lan, minh):
    first = lan.call("POST", "/games", {"stake": 5, "players": 2}, key="k")
    minh.post(at(first.json(), "/join"))

    again = lan.call("POST", "/games/", {"players": 2, "stake": 5}, key='"k"')

    assert "Idempotent-Replayed" not in first.headers
    assert (again.status_code, again.headers["Idempotent-Replayed"]) == (201, "true")
    assert (again.json()["id"], again.json()["status"]) == (first.json()["id"], "active")
    assert chips(lan) == (995, 5)


def test_a_key_is_for_one_route_and_body_and_one_account(lan, minh):
    lan.call("POST", "/games", {}, key="k")
    reused = (422, "idempotency_key_reused")
    assert refused(lan.call("POST", "/games", {"stake": 1}, key="k")) == reused
    assert refused(lan.call("POST", "/games/quick", {}, key="k")) == reused
    assert "Idempotent-Replayed" not in minh.call("POST", "/games", {}, key="k").headers
    assert Game.objects.count() == 2


def test_a_refusal_is_not_stored(lan):
    assert refused(lan.call("POST", "/games", {"stake": 999}, key="k")) == (
        409,
        "insufficient_chips",
    )
    assert lan.call("POST", "/games", {"stake": 9}, key="k").status_code == 201


@pytest.mark.parametrize(
    ("path", "body", "secret", "model", "count"),
    [
        ("/tokens", {}, "token", Token, 2),
        ("/me/webhooks", {"url": "https://example.org/"}, "secret", Webhook, 1),
    ],
)
def test_a_secret_is_not_shown_again(lan, path, body, secret, model, count):
    first, again = (lan.call("POST", path, body, key="k").json() for _ in range(2))
    assert first[secret]
    assert again == first | {secret: None}
    assert model.objects.count() == count


def test_a_repeated_password_change_is_not_refused_for_its_old_password(lan):
    body = {"old_password": PASSWORD, "password": "sáu bảy tám chín"}
    assert [lan.call("POST", "/me/password", body, key="k").status_code for _ in range(2)] == [
        200
    ] * 2


def test_a_bad_key(lan):
    assert bad_fields(lan.call("POST", "/games", {}, key="k" * 256)) == ["Idempotency-Key"]


def test_keys_last_thirty_days(time, lan):
    lan.call("POST", "/games", {}, key="k")
    for days, kept in ((30, 1), (1, 0)):
        time.jump(days=days)
        prune()
        assert IdempotencyKey.objects.count() == kept


def test_a_key_whose_id_clashes_with_another_player_s_is_refused(lan, minh, monkeypatch):
    monkeypatch.setattr("accounts.services.idempotency._id_of", lambda player, key: 1)
    lan.call("POST", "/tokens", {}, key="k")
    assert refused(minh.call("POST", "/tokens", {}, key="k")) == (422, "idempotency_key_reused")


@pytest.mark.parametrize("about", [None, UUID(int=1)])
@pytest.mark.parametrize("made", [None, UUID(int=1), UUID(int=2)])
def test_a_repeat_names_the_first_answer_s_resource(lan, about, made):
    call = {"player": Player.objects.get(id=lan.id), "key": "k", "request": [], "about": about}
    once(**call, work=lambda: made and Game(id=made))
    assert once(**call, work=pytest.fail) == Repeat(made)


def test_a_replay_is_no_window_on_a_private_game(lan, minh):
    game = lan.post("/games", players=2, private=True, invite=["minh"])
    assert [minh.call("POST", at(game, "/leave"), key="k").status_code for _ in range(2)] == [
        200
    ] * 2
    lan.post(at(game, "/bots"), level="easy")
    assert refused(minh.call("POST", at(game, "/leave"), key="k")) == (404, "not_found")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/accounts", {"username": "minh", "password": PASSWORD}),
        ("/tokens", {"username": "lan", "password": PASSWORD}),
        ("/me/password", {"old_password": PASSWORD, "password": "sáu bảy tám chín"}),
    ],
)
def test_passwords_are_hashed_outside_the_key_s_transaction(lan, monkeypatch, path, body):
    encode, in_transaction = MD5PasswordHasher.encode, set()

    def watched(*arguments):
        in_transaction.add(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    assert lan.call("POST", path, body, key="k").is_success
    assert in_transaction == {False}


def test_another_clash_in_the_work_is_not_taken_for_a_repeat(lan):
    player = Player.objects.get(id=lan.id)
    with pytest.raises(IntegrityError):
        once(
            player=player,
            key="k",
            request=[],
            about=None,
            work=lambda: player.save(force_insert=True),
        )
    assert not is_used(player, "k")
