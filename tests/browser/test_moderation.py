"""Blocking and reporting on the page, and what an operator then does in /admin/."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, SLOW, duel, fresh_name
from tests.harness.clients import PASSWORD
from tests.helpers import bad_fields

pytestmark = pytest.mark.browser

MARKUP = "<b>Chửi bậy</b>"
AN_OPERATOR = "from accounts.models import Player; Player.objects.create_superuser({!a}, {!a})"


@pytest.fixture
def nuisance(service):
    return service.anonymous().sign_up(username=fresh_name("Kẻ phá đám"), password=PASSWORD)


def invite(host, name):
    return host.call("POST", "/games", {"invite": [name], "clock": SLOW})


def test_an_unwanted_host_is_blocked_from_the_invitation(new_visitor, service, nuisance):
    visitor = new_visitor(service, PHONE, locale="vi")
    me = visitor.become(name := fresh_name())
    visitor.open_game(invite(nuisance, name).json())

    visitor.press(nuisance.username)
    visitor.sees("Điểm 1.000, tạm tính")
    visitor.press("Chặn")
    visitor.press("Chặn")

    expect(visitor.page.locator(".gathering")).not_to_contain_text("Bạn")
    assert me.all("/games?invited=true") == []
    assert bad_fields(invite(nuisance, name)) == ["invite"]
    visitor.press(nuisance.username)
    visitor.press("Bỏ chặn")
    visitor.sees(f"Đã bỏ chặn {nuisance.username}.")
    assert invite(nuisance, name).is_success


def test_settings_list_add_and_remove_blocks(visitor, nuisance):
    me = visitor.become_guest()
    visitor.open("/account/settings")
    listed = visitor.page.get_by_role("list", name="Blocked players").get_by_role("listitem")
    for unknown in ("nobody at all", "a/b", ".."):
        visitor.enter("Player to block", unknown)
        visitor.press("Block")
        visitor.sees(f"No player is called {unknown}.")

    visitor.enter("Player to block", f" {nuisance.username.upper()} ")
    visitor.press("Block")

    expect(listed).to_contain_text([nuisance.username])
    assert [each["id"] for each in me.all("/me/blocks")] == [nuisance.id]
    visitor.press("Unblock")
    expect(listed).to_have_count(0)
    assert me.all("/me/blocks") == []


def test_a_report_reaches_an_operator_who_ends_the_game(new_visitor, service, nuisance):
    player, operator = new_visitor(service, PHONE), new_visitor(service)
    player.open_game(duel(player.become(fresh_name()), nuisance))
    player.press(nuisance.username)
    player.press("Report")
    player.enter("What happened?", MARKUP)
    player.press("Send the report")
    player.sees("The operators have your report.")

    name = fresh_name("Thu")
    service.run("shell", "-c", AN_OPERATOR.format(name, PASSWORD)).check_returncode()
    admin = operator.page
    admin.goto(f"/admin/moderation/report/?q={nuisance.id}")
    operator.enter("Username", name)
    operator.enter("Password", PASSWORD)
    operator.press("Log in")
    admin.locator("#result_list tbody a").click()
    operator.sees(MARKUP)
    report = admin.url
    for act in ("Rename", "Suspend", "Close"):
        admin.goto(report)
        operator.follow(act)
        operator.enter("Reason", f"{act}, for abuse")
        operator.press(act)
        expect(admin.locator(".messagelist .success")).to_be_visible()

    player.sees("You won!")
    expect(player.page.locator("table.places").get_by_role("button")).to_contain_text("player-")
    admin.goto(f"/admin/moderation/act/?q={nuisance.id}")
    expect(admin.locator("td.field-operator")).to_have_text([name] * 3)
    expect(admin.locator("td.field-reason")).to_contain_text(["Close", "Suspend", "Rename"])
