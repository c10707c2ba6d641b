"""What makes the page quick, apart from the timings, which are in benchmarks/page.py."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, duel
from tests.harness.processes import eventually

pytestmark = pytest.mark.browser

MOVES = "**/api/v1/games/*/moves"


def requests_since(service, start):
    """From the server's log, which also has the browser's own requests and none that it cached."""
    return re.findall(r"\b(?:GET|HEAD|POST) '(/[^']*)'", service.output[start:])


def hold(page, url):
    """Requests for the URL get no answer until the test gives one. Gives a wait for the next."""
    held = []
    page.route(url, lambda route: held.append(route))
    # Playwright hears from the browser only while it is being called.
    return lambda: eventually(lambda: page.evaluate("null") or held).pop()


def test_a_first_visit_makes_few_requests_and_a_later_one_no_static_one(new_visitor, start_service):
    service = start_service(TIENLEN_LOG_LEVEL="INFO")
    # Any language but English takes one request more.
    visitor, start = new_visitor(service, locale="vi-VN"), len(service.output)
    visitor.open("/")
    visitor.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    # A request is logged after it is answered.
    eventually(lambda: "service-worker.js" in service.output[start:])
    first = requests_since(service, start)
    files = [path.rpartition("/")[2] for path in first if path.startswith("/assets/")]
    assert len(first) <= 12, first
    assert sorted(files) == ["page.css", "page.js", "service-worker.js", "vi.json"]

    visitor.page.goto("about:blank")
    start = len(service.output)
    visitor.open("/")
    visitor.page.locator(".welcome .primary").click()
    expect(visitor.page.locator(".hand")).to_be_visible()

    eventually(lambda: "POST '/api/v1/games'" in service.output[start:])
    later = requests_since(service, start)
    assert {path for path in later if not path.startswith("/api/")} <= {"/", "/edition.json"}
    assert "/api/v1/games" in later


def test_a_screen_whose_script_cannot_be_fetched_says_so_and_can_be_tried_again(visitor):
    visitor.open("/")
    visitor.page.route("**/more.js", lambda route: route.abort())

    visitor.page.locator("#masthead").get_by_role("link", name="Sign in").click()

    visitor.sees("The server cannot be reached.")
    visitor.page.unroute_all()
    visitor.press("Try again")
    visitor.sees("I forgot my password")


def test_neither_the_lobby_nor_a_new_table_waits_for_a_chain_of_requests(visitor):
    visitor.become_guest()
    page = visitor.page
    # The browser knows its account from the visit at which it signed in.
    visitor.open("/leaderboard")
    page.wait_for_function("() => Object.keys(localStorage).some((key) => key.includes('cursor'))")
    page.goto("about:blank")
    hold(page, re.compile(r"/api/v1/(games|tournaments)\?"))
    account = hold(page, "**/api/v1/me")
    with page.expect_response("**/rulesets"), page.expect_response("**/me/stream?*"):
        page.goto("/")
    account().continue_()
    expect(visitor.button("Play now against bots")).to_be_visible()
    hold(page, re.compile(r"/api/v1/(me$|games/)"))

    visitor.press("Play now against bots")

    expect(page.locator(".hand button")).to_have_count(13)
    page.unroute_all(behavior="ignoreErrors")


def test_a_play_is_on_the_felt_before_the_answer_and_comes_back_if_refused(new_visitor, service):
    visitor = new_visitor(service, PHONE)
    me, other, page = visitor.become_guest(), service.guest(), visitor.page
    game = duel(me, other)
    hand = game["you"]["hand"]
    visitor.open_game(game)
    expect(page.locator(".caption")).to_have_text("You took the trick")
    felt = page.locator(".trick")
    before = felt.aria_snapshot()
    next_move = hold(page, MOVES)

    visitor.tap(hand[0])
    with page.expect_request(MOVES):
        in_next_frame = visitor.button("Play").evaluate("""async (play) => {
            play.click();
            await new Promise(requestAnimationFrame);
            return [".hand button", ".top-play .thrown .card", ".trick.over"].map(
                (selector) => document.querySelectorAll(selector).length);
        }""")
    assert in_next_frame == [len(hand) - 1, 1, 0]
    expect(page.locator(".prompt")).to_be_hidden()

    next_move().fulfill(status=409, json={"code": "not_your_turn", "detail": "Not just now."})
    visitor.sees("Not just now.")
    visitor.sees("Your turn: lead anything")
    assert (visitor.hand(), felt.aria_snapshot()) == (hand, before)
    expect(page.locator(".hand [aria-pressed=true]")).to_have_attribute("data-card", hand[0])
    expect(page.locator(".top-play .thrown")).to_have_count(0)

    with page.expect_request(MOVES):
        visitor.press("Play")
    thrown = page.locator(".top-play .thrown").element_handle()
    next_move().continue_()
    visitor.catches_up_with({"version": game["version"] + 1})
    assert visitor.hand() == me.look(game)["you"]["hand"] == hand[1:]
    expect(page.locator(".caption")).to_contain_text("A single")
    assert thrown.evaluate("(cards) => cards.isConnected"), "it was thrown a second time"
