"""Friends, profiles, the leaderboard and programs, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import AXE, SERIOUS
from tests.browser.visitors import SLOW, fresh_name
from tests.harness.clients import PASSWORD, play_together, seat_players

pytestmark = pytest.mark.browser

SMALL_PHONE = {"width": 320, "height": 640}
# A name's words that are cut short, or take more than one line.
SPOILT = r"""(name) => {
    const walker = document.createTreeWalker(name, NodeFilter.SHOW_TEXT), spoilt = [];
    while (walker.nextNode()) {
        const word = document.createRange(), { data, parentElement } = walker.currentNode;
        word.setStart(walker.currentNode, 0);
        word.setEnd(walker.currentNode, data.trimEnd().length);
        const lines = new Set([...word.getClientRects()].map(({ top }) => top)).size;
        const cut = parentElement.scrollWidth > parentElement.clientWidth + 1;
        if (lines > 1 || cut) spoilt.push(data);
    }
    return spoilt;
}"""


def sign_up(service, name):
    return service.anonymous().sign_up(username=name, password=PASSWORD)


def assert_fits(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(SERIOUS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]


def test_a_friend_is_found_asked_seen_online_and_invited(new_visitor, service):
    visitor = new_visitor(service, SMALL_PHONE)
    me, page = visitor.become(name := fresh_name()), visitor.page
    other, admirer = (sign_up(service, fresh_name(stem)) for stem in ("Đặng Thuỳ Dương", "Minh"))
    places = [
        play_together([me, other], seat_players([me, other], clock=SLOW, private=private))
        for private in (False, True)
    ]
    ahead = sum(game["result"]["places"][0] == 1 for game in places)

    visitor.open("/")
    visitor.follow("Friends")
    visitor.enter("Find a player", "dang thuy duong " + other.username[-8:-2])
    visitor.press("Add friend")
    visitor.sees("Waiting for an answer")
    other.ok("PUT", f"/me/friends/{name}")
    visitor.sees("Online")
    assert_fits(page)

    admirer.ok("PUT", f"/me/friends/{name}")
    visitor.open("/inbox")
    page.get_by_text(f"{admirer.username} wants to be your friend").click()
    visitor.press("Accept request")
    visitor.sees("Your friend")

    # This call also keeps them online.
    rating = other.get("/me")["rating"]
    visitor.open("/")
    visitor.click(page.locator(".panel", has_text="Friends online").get_by_title(other.username))
    expect(page.get_by_role("img")).to_have_accessible_name(
        f"From 1,000 to {rating:,} in the last 2 rated games."
    )
    expect(page.locator(".versus b")).to_have_text([str(ahead), str(2 - ahead)])
    expect(page.locator(".played")).to_have_count(2)
    assert_fits(page)
    visitor.press("Invite")
    visitor.press("Send the invitation")
    assert other.look(visitor.game_here())["seats"][1]["invited"]["id"] == other.id


def test_the_leaderboard_spoils_no_name(new_visitor, service):
    stems = ("Nguyễn Thị Phương Thảo", "Nguyễn Thị Phương Thuý", "nguyenthiphuongthao")
    players = [sign_up(service, fresh_name(stem)) for stem in stems]
    play_together(players, seat_players(players, clock=SLOW))
    visitor = new_visitor(service, SMALL_PHONE, "vi-VN")
    visitor.open("/leaderboard")
    while visitor.button("Xem thêm").is_visible():
        visitor.press("Xem thêm")
    for size in (100, 150):
        visitor.page.evaluate(f"document.documentElement.style.fontSize = '{size}%'")
        for player in players:
            assert visitor.page.get_by_title(player.username).evaluate(SPOILT) == []
    visitor.follow(players[0].username)
    expect(visitor.page.locator("h1")).to_have_text(players[0].username)


def test_a_visitor_challenges_a_program_which_is_labelled_everywhere(new_visitor, service):
    program = sign_up(service, fresh_name("Rô-bô"))
    program.post("/me/program")
    visitor = new_visitor(service, SMALL_PHONE)
    page, label = visitor.page, f"{program.username} (program)"
    visitor.open("/programs")
    assert_fits(page)
    page.locator("li", has_text=program.username).get_by_role("button", name="Challenge").click()
    visitor.press("Send the challenge")
    game = visitor.game_here()
    visitor.sees(label)
    program.post(f"/games/{game['id']}/join")
    expect(page.locator(".nameplate").get_by_role("button")).to_have_accessible_name(label)
    program.move(game, action="resign")
    page.locator(".result").get_by_role("button", name=label).click()
    visitor.follow("Profile")
    expect(page.locator(".profile-head .badge")).to_have_text("Program")
    visitor.press("Block")
    visitor.press("Block")
    expect(visitor.button("Unblock")).to_be_visible()
