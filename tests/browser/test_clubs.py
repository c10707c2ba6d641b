"""A family's organiser and a newcomer, each at a phone."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import AXE, SERIOUS
from tests.browser.visitors import PHONE, fresh_name
from tests.games.clubs.circles import Circle

pytestmark = pytest.mark.browser

NARROW = PHONE | {"width": 320}
NAME = "Nhà <b>Nguyễn</b>"


def is_sound(visitor):
    page = visitor.page
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(SERIOUS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_an_invitation_takes_a_newcomer_to_a_seat_until_they_are_removed(new_visitor, service):
    host, newcomer = new_visitor(service, PHONE), new_visitor(service, NARROW, "vi-VN")
    organiser, name = host.become(fresh_name()), fresh_name("Bà Tư")
    host.open("/")
    host.follow("Clubs")
    host.follow("New club")
    host.enter("Club’s name", NAME)
    host.enter("Stake, in chips", "5")
    host.page.get_by_label("Players", exact=False).first.select_option("2")
    is_sound(host)
    host.press("Make the club")
    expect(host.page.locator("h1")).to_have_text(NAME)
    host.press("Invite")
    link = host.page.get_by_label("Invite link", exact=True).input_value()
    expect(host.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    is_sound(host)
    host.press("Close")
    host.press("Open a table")
    game = host.game_here()

    newcomer.open(link)
    is_sound(newcomer)
    newcomer.page.locator("[name=username]").fill(name)
    newcomer.press("Vào chơi ngay")
    assert newcomer.game_here() == game
    expect(newcomer.page.locator(".hand button")).to_have_count(13)
    organiser.move(game, action="resign")
    newcomer.follow("Câu lạc bộ")
    expect(newcomer.page.locator(".club-chart b")).to_have_text(["+1", "−1"])
    is_sound(newcomer)

    host.open("/inbox")
    host.page.get_by_role("link", name=f"{name} joined your club").click()
    host.follow("2 members")
    host.button(f"Manage {name}").wait_for()
    is_sound(host)
    host.press(f"Manage {name}")
    host.press("Remove from the club")
    host.press("Remove from the club")
    expect(host.page.locator(".club-members li")).to_have_count(1)
    newcomer.sees("Không có câu lạc bộ này")


def test_the_standings_days_are_the_readers_own(new_visitor, service):
    visitor = new_visitor(service, NARROW, timezone_id="America/Los_Angeles")
    me, others = visitor.become(fresh_name()), [service.guest() for _ in range(4)]
    terms = {"ruleset": "southern", "options": {"instant_wins": []}, "stake": 2}
    club = Circle(me, *others, description="Tối thứ bảy.\nAi cũng chơi.", terms=terms)
    for loser in (others[0], *others[:3]):
        club.play(me, loser)
    club.play(others[3], others[1])
    others[0].post("/games", club=club.id)
    for name, days in (("Later", 9), ("Sooner", 2)):
        starts_at = (datetime.now(UTC) + timedelta(days=days)).isoformat()
        me.post("/tournaments", name=name, club=club.id, rounds=1, starts_at=starts_at)
    page = visitor.page
    visitor.open(club.path)
    expect(page.locator(".club-standings tbody tr")).to_have_count(5)
    expect(page.locator('.games [href^="/tournaments/"] b')).to_have_text(["Sooner", "Later"])
    is_sound(visitor)

    def asks(act, since, until):
        with page.expect_request(f"**/standings?since={since}*&until={until}*"):
            act()

    # A Sunday evening there, in the week and the month in which the clocks go forward.
    page.clock.set_fixed_time("2024-03-11T03:00:00Z")
    asks(lambda: visitor.press("This week"), "2024-03-04T08", "2024-03-11T07")
    asks(lambda: visitor.press("This month"), "2024-03-01T08", "2024-04-01T07")
    visitor.press("Any dates")
    visitor.enter("First day", "2024-02-10")
    asks(lambda: visitor.enter("Last day", "2024-02-12"), "2024-02-10T08", "2024-02-13T08")
    visitor.sees("No games were played on these days.")
    is_sound(visitor)

    before = me.get(club.path)
    visitor.follow("Settings")
    visitor.enter("Stake, in chips", "3")
    visitor.press("Save")
    visitor.follow("Score sheets")
    assert me.get(club.path) == before | {"terms": before["terms"] | {"stake": 3}}
