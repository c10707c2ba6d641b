"""Finding a game, and opening a table."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.rulesets import RULESETS
from tests.browser.visitors import duel, fresh_name

pytestmark = pytest.mark.browser

SCROLL_ON = """async () => {
    const before = scrollY;
    scrollBy(0, innerHeight / 2);
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    return scrollY > before;
}"""


def test_my_games_put_those_that_wait_for_me_first_and_keep_up(visitor, service):
    name, other = fresh_name(), service.guest()
    me = visitor.become(name)
    theirs, mine = me.move(duel(me, other)), duel(me, other)
    invitation = other.post("/games", invite=[name], private=True)
    links = visitor.page.locator("section", has_text="My games").get_by_role("link")

    visitor.open("/")

    expect(links.locator(".badge")).to_have_text(["Your turn", "Invited", "In play"])
    ids = [link.get_attribute("href").removeprefix("/play/") for link in links.all()]
    assert ids == [mine["id"], invitation["id"], theirs["id"]]
    other.move(theirs, action="pass")
    expect(visitor.page).to_have_title(re.compile(r"Your turn \(2\)"))


def test_an_open_table_is_joined_and_left(visitor, service):
    host = service.guest()
    game = host.post("/games")
    visitor.open("/")

    visitor.page.locator(f'a[href="/play/{game["id"]}"]').click()
    visitor.press("Take a seat")
    expect(visitor.page.locator(".gathering").get_by_text("Ready")).to_have_count(2)
    visitor.press("Leave the table")

    visitor.sees("Open tables")
    assert [seat["state"] for seat in host.look(game)["seats"]] == ["waiting", *["free"] * 3]


def test_finding_players_seats_two_visitors_together(new_visitor, service):
    games = []
    for visitor in (new_visitor(service), new_visitor(service)):
        visitor.open("/")
        visitor.page.get_by_label("Rule set").select_option("thirteen")
        visitor.press("Find players")
        games.append(visitor.game_here())

    assert games[0] == games[1]


def test_a_new_table_has_the_chosen_terms_and_tells_its_rules(visitor, service):
    friend, page = service.guest(), visitor.page
    visitor.open("/new")
    page.get_by_label("Rule set").select_option("northern")
    page.get_by_text("House rules").click()
    page.get_by_label("Peeks a game").select_option("2")
    page.get_by_label("A quad beats a pair of twos.").check()
    page.get_by_label("A quad may be played out of turn").check()
    visitor.enter("Red two", "9")
    visitor.enter("Stake, in chips", "2")
    page.get_by_role("combobox", name="Seat 2").select_option("invite")
    visitor.enter("Name for seat 2", friend.username)
    page.get_by_role("combobox", name="Seat 4").select_option("easy")
    page.get_by_label("Reserve time").select_option("300")
    visitor.press("Open the table")
    visitor.press("Add a bot")
    visitor.sees("Tiger bot")

    game, northern = visitor.client().look(visitor.game_here()), RULESETS["northern"].options
    assert game["rules"] == northern | {
        "peeks": 2,
        "bombs": {"quad": ["twos:1", "twos:2"]},
        "interrupts": ["quad"],
        "penalties": northern["penalties"] | {"red_two": 9},
    }
    assert (game["stake"], game["private"], game["clock"]["reserve_seconds"]) == (2, True, 300)
    assert game["seats"][1]["invited"]["id"] == friend.id
    assert [seat["bot"] for seat in game["seats"]] == [None, None, "medium", "easy"]
    visitor.press("Rules")
    visitor.sees("A quad beats a two or a pair of twos.")
    visitor.sees("red two 9")


def test_an_untouched_form_overrides_nothing_in_any_rule_set(visitor):
    for name in RULESETS:
        visitor.open("/new")
        visitor.page.get_by_label("Rule set").select_option(name)
        with visitor.page.expect_request("**/api/v1/games") as sent:
            visitor.press("Open the table")
        visitor.press("Cancel the table")
        visitor.sees("Open tables")

        body = sent.value.post_data_json
        assert (body["ruleset"], body["options"]) == (name, {})


def test_a_refused_field_is_marked_with_the_reason(visitor):
    visitor.open("/new")
    visitor.page.get_by_role("combobox", name="Seat 2").select_option("easy")
    visitor.enter("Stake, in chips", "101")
    visitor.sees("Bots play for a stake of 100 at most.")

    visitor.press("Open the table")

    stake = visitor.page.get_by_label("Stake, in chips")
    expect(stake).to_be_focused()
    expect(stake).to_have_accessible_description(re.compile("at most 100"))


def test_a_private_table_without_its_code_offers_to_sign_in(visitor, service):
    visitor.open_game(service.guest().post("/games", private=True))

    visitor.sees("There is no such game, or it is private.")
    expect(visitor.page.get_by_role("main").get_by_role("link", name="Sign in")).to_be_visible()


def test_the_api_document_is_browsable_with_no_outside_host(visitor):
    # A long document draws only the operations that are in view, so this one is opened by its link.
    visitor.page.goto("/docs#/rulesets/list_rulesets")

    visitor.press("Try it out")
    visitor.press("Execute")

    expect(visitor.page.locator(".live-responses-table")).to_contain_text("southern_count")


def test_a_token_authorises_a_request_from_the_api_document(visitor, service):
    me, page = service.guest(), visitor.page
    page.goto("/docs")

    page.get_by_role("button", name="Authorize").first.click()
    bearer = page.locator(".auth-container", has_text="Bearer")
    bearer.get_by_role("textbox").fill(me.post("/tokens", name="docs")["token"])
    bearer.get_by_role("button", name="Apply credentials").click()
    bearer.get_by_role("button", name="Close").click()
    get_me = page.locator("[id$=get_me] .opblock-summary-control")
    while not get_me.count():
        assert page.evaluate(SCROLL_ON), "the end of the document"
    get_me.click()
    visitor.press("Try it out")
    visitor.press("Execute")

    expect(page.locator(".live-responses-table")).to_contain_text(me.username)
