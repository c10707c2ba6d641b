"""The database knows its keys, and what a change of them carries over."""

import json

import pytest
from django.core.exceptions import ImproperlyConfigured

from accounts.models import Player
from games.log.services import fingerprints, rotation
from games.proof import endorsements
from games.proof.notes import Signer
from games.services import audit
from tests.games.log.helpers import checkpoint_of, keys_of
from tests.games.proof.logs import ORIGIN, OTHER, OURS
from tests.harness.clients import PASSWORD, seat_players
from tests.helpers import at


@pytest.fixture
def rotate(settings):
    def to(secret, *, lost=False):
        old = None if lost else settings.SECRET_KEY
        settings.SECRET_KEY = secret
        rotation.rotate(old_secret_key=old, old_signing_key=old, store=False)

    return to


@pytest.fixture
def browser(new_client, lan):
    def sign_in():
        client = new_client()
        client.http.get("http://localhost/admin/login/")
        client.http.headers["X-CSRFToken"] = client.http.cookies["csrftoken"]
        client.ok("POST", "/session", {"username": "lan", "password": PASSWORD})
        return client

    return sign_in


@pytest.mark.parametrize("recorded", [True, False], ids=["by fingerprint", "after an upgrade"])
@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("SECRET_KEY", "stray", "SECRET_KEY is not this database's"),
        ("TIENLEN_SIGNING_KEY", "stray", "TIENLEN_SIGNING_KEY is not this database's"),
    ],
)
def test_another_key_is_named_and_never_adopted(anonymous, settings, recorded, name, value, words):
    before, own = keys_of(anonymous), getattr(settings, name)
    if recorded:
        fingerprints.adopt()
    setattr(settings, name, value)
    for step in (fingerprints.check, *[fingerprints.adopt] * (not recorded)):
        with pytest.raises(ImproperlyConfigured, match=words):
            step()
    setattr(settings, name, own)
    fingerprints.check()
    assert keys_of(anonymous) == before


def test_sessions_tell_the_secret_key_where_no_log_does(browser, settings):
    browser()
    fingerprints.check()
    settings.SECRET_KEY = "stray"
    assert fingerprints.missing_keys() == ["SECRET_KEY is not this database's."]


def test_a_missing_signing_key_is_named(anonymous, settings):
    settings.TIENLEN_SIGNING_KEY = "its own"
    fingerprints.adopt()
    settings.TIENLEN_SIGNING_KEY = ""
    assert fingerprints.missing_keys() == [
        "TIENLEN_SIGNING_KEY is not set, and this database has one."
    ]


def test_sessions_outlive_a_change_of_key_unless_they_had_ended(browser, lan, rotate):
    ended = browser()
    Player.objects.filter(id=lan.id).update(sign_outs=1)
    good = browser()
    rotate("new")
    assert [client.call("GET", "/me").status_code for client in (good, ended)] == [200, 401]
    rotate("newer", lost=True)
    assert [client.call("GET", "/me").status_code for client in (good, lan)] == [401, 200]


def test_the_first_key_vouches_for_what_its_successors_sign(
    finish, lan, minh, rotate, verify, tmp_path
):
    first = finish()
    record, origin, (old,) = lan.get(at(first, "/record")), checkpoint_of(lan).origin, keys_of(lan)
    rotate("second")
    game = seat_players([lan, minh])
    (receipt := tmp_path / "receipt").write_bytes(lan.call("GET", at(game, "/receipt")).content)
    rotate("third")
    later = lan.get(at(lan.move(game, action="resign"), "/record"))
    assert (len(keys_of(lan)), checkpoint_of(lan).origin) == (3, origin)
    assert later["seal"]["key"] == str(keys_of(lan)[0])
    assert verify(json.dumps(later).encode(), "--key", old, "--receipt", receipt)[0] == 0
    assert verify(lan.call("GET", "/me/export").content, "--key", old)[0] == 0

    rotate("fourth", lost=True)
    assert verify(lan.call("GET", at(finish(), "/record")).content, "--key", old)[0] == 1
    assert verify(lan.call("GET", "/me/export").content, "--key", old)[0] == 1
    assert [lan.get(at(each, "/record")) for each in (first, game)] == [record, later]
    assert list(audit.faults()) == []


def test_only_a_trusted_keys_endorsement_counts():
    third = Signer(ORIGIN, b"3" * 32).key
    true = endorsements.endorse(OURS, OTHER.key)
    assert endorsements.follow([OURS.key], [true]) == [OURS.key, OTHER.key]
    for notes in (
        [endorsements.endorse(OTHER, third)],
        [true.replace(str(OTHER.key), str(third))],
        [OURS.sign(["tienlen-receipt/1", third]), OURS.sign([endorsements.FORMAT, "x"]), 7],
        true,
    ):
        assert endorsements.follow([OURS.key], notes) == [OURS.key]
