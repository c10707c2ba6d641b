"""The inbox, and the one stream that a browser's tabs share."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, duel, fresh_name
from tests.helpers import at

pytestmark = pytest.mark.browser


def mark(page):
    return page.locator(".bell .badge")


def test_the_inbox_marks_what_happened_out_of_sight(new_visitor, service):
    visitor = new_visitor(service, PHONE | {"width": 320})
    me, other, page = visitor.become(fresh_name()), service.guest(), visitor.page
    game = duel(me, other)
    visitor.open("/inbox")
    visitor.open("/leaderboard")
    expect(mark(page)).to_be_hidden()

    for text in ("Chào", "Đi đi"):
        other.post(at(game, "/messages"), text=text)
    expect(mark(page)).to_have_text("1")
    page.goto("about:blank")
    other.move(game, action="resign")
    me.post("/games", expires_at=(datetime.now(UTC) + timedelta(seconds=6)).isoformat())
    visitor.open("/leaderboard")
    expect(mark(page)).to_have_text("3")
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.locator(".bell").click()
    expect(page.locator(".inbox li:has(.badge) b")).to_have_text(
        ["Your table expired", "Your game has finished", f"{other.username} wrote at your table"]
    )
    expect(mark(page)).to_be_hidden()
    page.get_by_role("link", name="Your game has finished").click()
    assert visitor.game_here()["id"] == game["id"]


def test_eight_tabs_stay_live_and_outlast_their_leader(visitor, service):
    me, other, context = visitor.become_guest(), service.guest(), visitor.page.context
    games = [duel(me, other) for _ in range(7)]
    tabs = [visitor.page, *(context.new_page() for _ in games)]
    for tab, path in zip(tabs, [*(f"/play/{game['id']}" for game in games), "/"], strict=True):
        tab.goto(path)
        expect(tab.locator(".playing, .my-games")).to_be_visible()

    def a_move_shows(number):
        me.move(games[number])
        version = other.move(games[number], action="pass")["version"]
        # Sooner than a tab would look by itself.
        expect(tabs[number].locator(".playing")).to_have_attribute(
            "data-version", str(version), timeout=20_000
        )

    a_move_shows(0)
    tabs.pop().close()
    a_move_shows(1)
    # A tab that is used takes the lead, and this one then hangs without a word.
    tabs[6].keyboard.press("Escape")
    debugger = context.new_cdp_session(tabs[6])
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    a_move_shows(2)
    other.post(at(games[3], "/messages"), text="Chào")
    expect(tabs[3].locator("#toast")).to_contain_text("Chào")
    visitor.page.get_by_role("button", name="Moves", exact=True).click()
    expect(visitor.page.locator(".history li")).to_have_count(games[0]["move_count"] + 2)
