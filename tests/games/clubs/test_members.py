import io
import json
import zipfile
from uuid import UUID

import pytest
import segno

from accounts.models import Player
from accounts.moderation.models import Report
from accounts.notices.models import Notice
from accounts.services import players
from games.clubs.models import Club, Score
from games.services import audit, pruning
from tests.games.clubs.circles import Circle
from tests.harness.clients import PASSWORD
from tests.helpers import at, bad_fields, refused

NOT_FOUND, FORBIDDEN = (404, "not_found"), (403, "forbidden")


def club_news(player):
    events = player.get("/me/events")["results"]
    return [(e["type"], e.get("player", {}).get("username")) for e in events if "club" in e]


def test_the_code_shows_a_club_and_lets_one_in_until_it_is_replaced(lan, minh, hoa, anonymous):
    club = Circle(lan, name="  Nha\u0300   ta ")
    mine = lan.get(club.path)
    assert (mine["name"], mine["you"]["role"]) == ("Nhà ta", "owner")
    assert mine["invite_url"] == f"http://localhost{club.path}?invite_code={club.code}"
    seen = anonymous.get(f"{club.path}?invite_code={club.code}")
    assert seen == mine | {"you": None, "invite_code": None, "invite_url": None}
    joined = club.join(minh).json()
    assert (joined["you"]["role"], joined["member_count"]) == ("member", 2)
    assert joined["invite_code"] is None
    assert club.join(minh).json() == joined == minh.all("/clubs")[0]
    assert club_news(lan) == [("club_joined", "minh")]

    other = Circle(lan)
    assert refused(hoa.call("GET", f"{club.path}?invite_code={other.code}")) == NOT_FOUND
    code = lan.ok("PATCH", club.path, {"new_invite_code": True})["invite_code"]
    assert refused(club.join(hoa)) == NOT_FOUND
    assert hoa.post(f"{club.path}/join", invite_code=f" {code}\n")["member_count"] == 3


def test_the_qr_code_is_the_link_and_only_managers_get_either(lan, minh, new_client):
    club, drawn = Circle(lan, minh), io.BytesIO()
    link = segno.make_qr(lan.get(club.path)["invite_url"], error="m")
    link.save(drawn, kind="svg", scale=8, light="white")
    assert lan.call("GET", f"{club.path}/invitation.svg").content == drawn.getvalue()
    token = lan.post("/tokens", username="lan", password=PASSWORD, scope="play")["token"]
    script = new_client().use(token)
    assert refused(script.call("POST", f"{club.path}/leave", {})) == FORBIDDEN
    for caller in (minh, script):
        assert caller.get(club.path)["invite_code"] is None
        assert refused(caller.call("GET", f"{club.path}/invitation.svg")) == FORBIDDEN


def test_what_each_role_may_do(lan, minh, hoa, outsider):
    club = Circle(lan, minh, hoa, outsider)
    assert refused(minh.call("PATCH", club.path, {"name": "Mine"})) == FORBIDDEN
    assert refused(club.remove(hoa, by=minh)) == FORBIDDEN
    for admin in (minh, hoa):
        assert club.appoint(admin, "admin").json()["role"] == "admin"
    assert minh.ok("PATCH", club.path, {"name": "Ours"})["invite_code"] == club.code
    assert refused(club.appoint(outsider, "admin", by=minh)) == FORBIDDEN
    assert refused(minh.call("DELETE", club.path)) == FORBIDDEN
    for not_below in (lan, hoa, minh):
        assert refused(club.remove(not_below, by=minh)) == FORBIDDEN
    assert bad_fields(club.appoint(lan, "member")) == ["role"]

    assert club.remove(outsider, by=minh).status_code == 204
    assert refused(club.join(outsider)) == NOT_FOUND
    assert club_news(outsider) == [("club_removed", "minh")]
    club.appoint(hoa, "owner")
    listed = [(m["player"]["username"], m["role"]) for m in lan.all(f"{club.path}/members?limit=2")]
    assert listed == [("lan", "admin"), ("minh", "admin"), ("hoa", "owner")]


def test_the_longest_standing_admin_or_else_member_takes_over(lan, minh, hoa, outsider):
    club = Circle(lan, minh, outsider, hoa)
    club.appoint(hoa, "admin")
    lan.post(f"{club.path}/leave")
    assert club.roles() == {"minh": "member", "outsider": "member", "hoa": "owner"}
    assert club_news(hoa)[-1] == ("club_role_changed", None)
    hoa.ok("DELETE", "/me", {"password": PASSWORD})
    assert club.roles() == {"minh": "owner", "outsider": "member"}
    players.set_suspended(player_id=UUID(minh.id), suspended=True)
    assert club.roles() == {"minh": "member", "outsider": "owner"}
    outsider.post(f"{club.path}/leave")
    assert refused(club.join(lan)) == NOT_FOUND
    players.set_suspended(player_id=UUID(minh.id), suspended=False)
    assert minh.get(club.path)["you"]["role"] == "owner"
    minh.post(f"{club.path}/leave")
    assert not Club.objects.exists()


def test_a_deletion_that_crashed_is_seen_through(lan, minh, monkeypatch):
    club = Circle(lan, minh)
    monkeypatch.setattr(players.account_deleted, "send_robust", lambda *_, **__: None)
    lan.ok("DELETE", "/me", {"password": PASSWORD})
    assert club.roles() == {None: "owner", "minh": "member"}
    pruning.tidy()
    assert club.roles() == {"minh": "owner"}


@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_one_keeps_ones_own_games_and_they_stay_private(how, lan, minh, hoa, outsider):
    club = Circle(lan, minh, hoa)
    own, others = club.play(lan, minh), club.play(lan, hoa)
    assert minh.look(others)["club"] == club.id
    club.remove(minh) if how == "removed" else lan.ok("DELETE", club.path)
    assert club_news(minh) == [(f"club_{how}", "lan")]
    assert [game["id"] for game in minh.all("/games")] == [own["id"]]
    assert minh.get(at(own, "/record"))["header"]["game"] == own["id"]
    assert refused(minh.call("GET", at(others))) == NOT_FOUND
    assert outsider.all("/games") == []
    rematch = minh.post(at(own, "/rematch"))
    assert (rematch["club"], rematch["private"]) == (None, True)
    assert Score.objects.exists() == (how == "removed")
    assert list(audit.faults()) == []


def test_removal_takes_back_a_seat_that_was_only_kept(lan, minh):
    club = Circle(lan, minh)
    game = lan.post("/games", club=club.id, invite=["minh"])
    club.remove(minh)
    assert refused(minh.call("POST", at(game, "/join"), {})) == NOT_FOUND


def test_blocks_reports_and_the_export(lan, minh, hoa, outsider):
    club = Circle(lan, minh, description="Rude words")
    club.appoint(minh, "admin")
    lan.ok("PUT", "/me/blocks/outsider")
    minh.ok("PUT", "/me/blocks/hoa")
    assert refused(club.join(outsider)) == FORBIDDEN
    club.join(hoa)
    assert ("club_joined", "hoa") in set(club_news(lan)) - set(club_news(minh))

    report = {"player": "lan", "club": club.id, "reason": "The description."}
    assert bad_fields(outsider.call("POST", "/reports", report)) == ["club"]
    assert hoa.post("/reports", **report)["club"] == club.id
    assert Report.objects.get().quote == "Nhà Nguyễn\nRude words"

    export = zipfile.ZipFile(io.BytesIO(minh.call("GET", "/me/export").content))
    (mine,) = json.loads(export.read("clubs.json"))
    assert (mine["club_id"], mine["name"], mine["role"]) == (club.id, "Nhà Nguyễn", "admin")


def test_a_new_role_is_news_only_while_one_has_it(lan, minh):
    club = Circle(lan, minh, name="{name} <b>%s</b>")
    club.appoint(minh, "admin")
    notice = Notice(player_id=minh.id, type="club_role_changed", club=club.id)
    news = notice.kind.news(notice)
    assert news.title == "You are now an admin of the club {name} <b>%s</b>"
    assert news.path == club.path
    club.remove(minh)
    assert notice.kind.news(notice) is None


def test_an_operator_renames_a_club_and_deletes_it_and_never_sees_its_code(lan, client):
    club = Circle(lan, name="Rude", description="Ruder")
    client.force_login(Player.objects.create_superuser("operator", PASSWORD))
    assert "Rude" in client.get("/admin/clubs/club/?q=lan").text
    shown = client.get(f"/admin/clubs/club/{club.id}/change/").text
    assert "Ruder" in shown
    assert club.code not in shown
    chosen = {"_selected_action": club.id, "reason": "Reported"}
    client.post("/admin/clubs/club/", chosen | {"action": "remove_name"})
    assert "Rude" not in lan.call("GET", club.path).text
    client.post("/admin/clubs/club/", chosen | {"action": "dissolve"})
    assert lan.all("/clubs") == []
    assert club_news(lan) == [("club_deleted", None)]
