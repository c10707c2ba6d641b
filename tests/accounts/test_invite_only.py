"""A server for invited players: who gets in, and what a stranger can learn."""

import io
import re
import uuid

import pytest
from django.core.management import CommandError, call_command
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, path

from accounts.models import Player
from accounts.views.base import Endpoint
from games.clubs.services import members
from tests.harness.clients import PASSWORD
from tests.helpers import together
from tests.service import real_ids
from tests.service.walk import calls
from tienlen_service import urls

OPEN = {
    *("GET /rulesets", "POST /referee", "GET /keys", "GET /clubs/{id}"),
    *("POST /accounts", "POST /session", "POST /tokens", "POST /password-resets"),
    *("POST /password-resets/confirm", "POST /email-confirmations", "POST /email-restorations"),
}


@pytest.fixture
def close(settings):
    return lambda: setattr(settings, "TIENLEN_INVITE_ONLY", True)


def invite(*flags):
    said = io.StringIO()
    call_command("invite", *flags, stdout=said, stderr=io.StringIO())
    return said.getvalue().strip()


def signing_up(client, **body):
    return client.call("POST", "/accounts", body or {"guest": True}).json()


def makes_a_club(client):
    return client.call("POST", "/clubs", {"name": "Nhà"}).is_success


def test_the_operator_invites_an_organiser_who_invites_her_family(close, new_client, time):
    close()
    stranger = new_client()
    assert signing_up(stranger)["code"] == "invitation_needed"
    code, old, void = invite(), invite("--days", "1"), invite()
    invite("--revoke", void)
    time.jump(days=1)
    # A refused sign-up does not use the code up.
    assert signing_up(stranger, username="a", invite_code=code)["code"] == "invalid"
    lan = new_client().sign_up(username="lan", password=PASSWORD, invite_code=f" {code.upper()}\n")
    club = lan.post("/clubs", name="Nhà")
    cousin = new_client().sign_up(guest=True, invite_code=club["invite_code"])
    assert cousin.get(f"/clubs/{club['id']}")["you"]["role"] == "member"
    assert not makes_a_club(cousin)

    lan.ok("PATCH", f"/clubs/{club['id']}", {"new_invite_code": True})
    table = lan.post("/games", private=True)
    for spent in (code, old, void, club["invite_code"], table["invite_code"], "", None):
        assert signing_up(stranger, guest=True, invite_code=spent)["code"] == "invitation_needed"
    assert Player.objects.count() == 2


def test_a_code_for_one_lets_in_one_of_a_crowd(close, new_client):
    close()
    code = invite()
    answers = together(*[lambda: signing_up(new_client(), guest=True, invite_code=code)] * 4)
    assert [answer.get("code") for answer in answers].count("invitation_needed") == 3
    assert Player.objects.count() == 1


def test_a_full_club_makes_no_account(close, lan, anonymous, monkeypatch):
    code = lan.post("/clubs", name="Nhà")["invite_code"]
    close()
    monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    assert signing_up(anonymous, guest=True, invite_code=code)["code"] == "club_full"
    assert Player.objects.count() == 1


def test_earlier_accounts_play_on_but_make_clubs_only_if_allowed(close, lan, minh):
    Player.objects.filter(id=minh.id).update(is_staff=True)
    close()
    assert lan.post("/games")["status"] == "open"
    assert (makes_a_club(lan), makes_a_club(minh)) == (False, True)
    invite("--allow", "LAN")
    assert makes_a_club(lan)
    invite("--disallow", lan.id)
    assert not makes_a_club(lan)
    for flags in (["--uses", "0"], ["--days", "400"], ["--allow", "nobody"], ["--revoke", ""]):
        with pytest.raises(CommandError):
            invite(*flags)


def test_no_refusal_tells_whether_a_name_is_taken(close, lan, anonymous):
    close()
    for route, more in (("/accounts", {}), ("/accounts", {"invite_code": "x"}), ("/tokens", {})):
        taken, free = (
            anonymous.call("POST", route, {"username": name, "password": "not her secret"} | more)
            for name in ("lan", "nobody")
        )
        assert (taken.is_error, taken.text) == (True, free.text)


@pytest.mark.slow
def test_a_stranger_learns_nothing_from_any_operation(close, sign_up, anonymous, worker):
    people = [sign_up("Thuỳ Dương"), sign_up("Quốc Khánh")]
    ids = {
        "games": real_ids.games(*people, worker)[:3],
        "tournaments": real_ids.tournaments(*people, worker)[:1],
        "clubs": [people[0].post("/clubs", name="Nhà họ Trần")["id"]],
    }
    secrets = ["Thuỳ Dương", "Quốc Khánh", "họ Trần", *(each.id for each in people)]
    close()
    reached = set()
    for call in calls(ids, [people[0].username]):
        answer = call.by(anonymous)
        assert not any(secret in answer.text for secret in secrets), call
        if "for invited players. Sign in" not in answer.text:
            reached.add(f"{call.method} {call.route}")
        if call.id:
            assert call.naming(str(uuid.uuid4())).by(anonymous).text == answer.text, call
    assert reached == OPEN


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        if not isinstance(each, URLResolver):
            yield route, each.callback
        elif each.app_name != "admin":
            yield from routes(each.url_patterns, route)


def test_routes_outside_the_document_are_closed_unless_listed(close, lan, anonymous, monkeypatch):
    later = path("later", lambda request: HttpResponse("lan"))
    monkeypatch.setattr(get_resolver(), "url_patterns", [*urls.urlpatterns, later])
    close()
    plain = {
        route: view
        for route, view in routes(get_resolver().url_patterns)
        if not issubclass(getattr(view, "cls", object), Endpoint)
    }
    # The door does not see a view in the API that is not an `Endpoint`.
    assert [route for route in plain if route.startswith("api/")] == ["api/v1/openapi.json"]
    lan.ok("PATCH", "/me", {"username": "Thuỳ Dương"})
    closed = set()
    for route in plain:
        url = "http://localhost/" + re.sub(r"<uuid:\w+>", lan.id, route)
        answer = anonymous.http.get(re.sub("<.*?>", "Thuỳ Dương", url))
        assert "Thuỳ Dương" not in answer.text, route
        if answer.status_code == 401:
            closed.add(route)
    # The last three are open to a POST.
    assert closed == {"later", "oauth/device", "oauth/token", "oauth/revoke"}
    assert anonymous.http.get("http://localhost/admin/accounts/player/").status_code == 302
    form = {"client_id": "nobody"}
    assert "error" in anonymous.http.post("http://localhost/oauth/device", data=form).json()
