"""A score sheet, kept with one thumb and followed on another phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_review import assert_fits
from tests.browser.visitors import PHONE
from tests.games.clubs.circles import Circle

pytestmark = pytest.mark.browser

SMALL = {"width": 320, "height": 640}


def tap(visitor, *keys):
    for key in keys:
        visitor.page.locator(f'[data-key="{key}"]').click()


def totals(visitor, *stakes):
    expect(visitor.page.locator(".sheet-totals li > span")).to_have_text(list(stakes))


def test_an_evening_is_kept_through_a_dropped_connection_and_followed(new_visitor, service):
    keeper, follower = new_visitor(service, SMALL), new_visitor(service, PHONE, locale="vi-VN")
    page = keeper.page
    keeper.open("/sheets")
    keeper.follow("New score sheet")
    for number, name in enumerate(["Bà Ngoại", "<b>Tí</b>", "Na", "Chú Ba"], 1):
        keeper.enter(f"Player {number}", name)
    page.locator("[name=ruleset]").select_option("southern")
    keeper.enter("A stake is worth", "1000")
    keeper.press("Start the sheet")
    follower.open(page.get_by_label("The others follow").input_value())

    tap(keeper, "name 0", "name 1", "name 2", "name 3")
    totals(follower, "+2", "+1", "−1", "−2")
    expect(page.locator(".unsent-hands .notice")).to_have_count(0)

    tap(keeper, "chopped 2H", "0 by 1")
    tap(keeper, "again 0 pair_run:3", "1 by 2")
    tap(keeper, "name 1", "frozen 3", "name 2", "left 0 2S", "left 3 quad")
    # The server takes the hand, but its answer is lost.
    page.route("**/hands", lambda route: (route.fetch(), route.abort()))
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/hands")):
        tap(keeper, "name 0")
    keeper.sees("Kept on this phone.")
    page.route("**/hands", lambda route: route.abort())
    tap(keeper, "name 3", "name 2", "name 1", "name 0", "name 2")
    page.reload()
    expect(page.locator(".unsent-hands .notice")).to_have_count(2)
    expect(page.locator('[data-key="name 2"]')).to_have_attribute("aria-pressed", "true")
    page.unroute_all()

    expect(page.locator(".unsent-hands .notice")).to_have_count(0)
    expect(page.locator(".scored-hands details")).to_have_count(3)
    tap(keeper, "clear")
    keeper.press("Strike out")
    keeper.press("Strike out")
    keeper.sees("Struck out")
    page.get_by_text("Hand 2", exact=False).first.click()
    keeper.sees("Red two, which <b>Tí</b> chopped with a run of 3 pairs: 2 stakes.")
    sheet = keeper.client().get(f"/sheets/{page.url.rpartition('/')[2]}")
    assert sheet["hands"][1]["places"] == [3, 1, 2, 4]
    assert [payment["reason"] for payment in sheet["hands"][1]["payments"]] == [
        *("chop", "frozen", "leftover", "place", "leftover")
    ]
    totals(
        follower, *(f"{total:+}".replace("-", "−") if total else "0" for total in sheet["totals"])
    )
    expect(follower.page.locator(".settlement li")).to_have_count(len(sheet["settle"]))
    expect(follower.page.locator(".pad")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL["width"]

    keeper.press("Replace the link")
    keeper.press("Replace the link")
    expect(follower.page.locator(".sheet-totals")).to_have_count(0)


def test_a_chop_takes_two_taps_at_any_time_and_one_more_for_a_second_two(new_visitor, service):
    keeper = new_visitor(service, SMALL)
    me, players = keeper.become_guest(), [{"name": name} for name in ("Bà", "Tí", "Na")]
    path = f"/sheets/{me.post('/sheets', ruleset='southern', players=players)['id']}"
    keeper.open(path)

    tap(keeper, "chopped 2S", "chopped 2H")
    assert_fits(keeper.page)
    tap(keeper, "2 by 0")
    tap(keeper, "name 0", "chopped quad", "1 by 2")
    tap(keeper, "name 1", "name 2")

    expect(keeper.page.locator(".scored-hands details")).to_have_count(1)
    payments = me.get(path)["hands"][0]["payments"]
    chops = [(one["from"], one["to"], one["stakes"]) for one in payments if one["reason"] == "chop"]
    assert chops == [(2, 0, 3), (1, 2, 4)]


def test_a_clubs_sheet_by_the_card(new_visitor, service):
    keeper = new_visitor(service, SMALL)
    named = new_visitor(service, SMALL)
    page, member = keeper.page, named.become_guest()
    member.username = member.get("/me")["username"]
    club = Circle(
        service.guest(), keeper.become_guest(), member, terms={"ruleset": "southern_full"}
    )
    keeper.open(f"/sheets/new?club={club.id}")
    page.get_by_label("Player 1").select_option(member.username)
    for number, name in ((1, "Tí"), (2, "Na")):
        page.locator("[name=players]").nth(number).fill(name)
    keeper.press("Start the sheet")

    tap(keeper, "name 0", "chopped quad", "clear", "three", "left 1 2H", "count 11")
    tap(keeper, "count 2", "save")

    keeper.sees("12 × 2 = 24 stakes, as the winner went out with the three of spades.")
    totals(keeper, "+40", "−34", "−6")
    assert member.all(f"{club.path}/standings")[0]["stakes"] == 40

    club.remove(member)
    named.open(page.url)
    expect(named.page.locator(".sheet-totals")).to_have_count(0)
    named.press("Disown")
    named.press("Disown")
    keeper.sees("so it is not in the club’s standings.")
