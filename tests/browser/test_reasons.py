"""A refusal or a failure says why, in a player's words."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.options import read_rules
from games.engine.rulesets import RULESETS
from tests.browser.visitors import PHONE, SLOW, duel
from tests.harness.clients import seat_players

pytestmark = pytest.mark.browser

FOR_PROGRAMS = re.compile(
    r"[`{}]|\w_\w|Bearer|Idempotency|X-Request|CSRF|\b(10|[2-9JQKA])[SCDH]\b|\d\dT\d\d"
)
TOO_LOW = re.compile("the top card must be higher|suit decides|twos are the highest")
NO_INSTANT_WINS = {"instant_wins": []}


def deal_until(players, suits, **terms):
    """Seat 1 opens. `suits` is given each seat's hand, and answers with what the test needs."""
    while True:
        game = seat_players(players, clock=SLOW, options=NO_INSTANT_WINS, **terms)
        hands = [player.look(game)["you"]["hand"] for player in players]
        if game["turn"] == 1 and (found := suits(*hands)):
            return game, found
        for player in players[1:]:
            player.move(game, action="resign")


def rank(card):
    return ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"].index(card[:-1])


def test_a_selection_that_cannot_be_played_gets_the_engines_reason(new_visitor, service):
    visitor = new_visitor(service, PHONE)
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other)
    lowest, second, *_, highest = game["you"]["hand"]
    prompt = visitor.page.locator(".prompt")
    visitor.open_game(game)

    visitor.tap(lowest, highest)
    expect(prompt).to_contain_text("is not a combination")
    expect(prompt).not_to_contain_text(FOR_PROGRAMS)
    visitor.tap(highest)
    expect(prompt).to_have_text("Your turn: lead anything")

    while not other.look(me.move(game, action="play", cards=[second]))["you"]["legal_plays"]:
        game = duel(me, other)
        lowest, second, *_ = game["you"]["hand"]
    other.move(game)
    visitor.open_game(game)
    visitor.tap(lowest)
    expect(prompt).to_contain_text(TOO_LOW)
    expect(visitor.page.get_by_role("log")).to_contain_text(TOO_LOW)


def test_a_player_who_has_passed_is_told_that_this_is_why(visitor, service):
    me, opener, next_up = players = [visitor.become_guest(), service.guest(), service.guest()]
    game, (answer, mine) = deal_until(
        players, lambda a, _, c: rank(c[1]) < rank(a[-1]) and (c[1], a[-1]), ruleset="southern"
    )
    opener.move(game)
    next_up.move(game, action="play", cards=[answer])
    me.move(game, action="pass")
    visitor.open_game(game)

    visitor.sees("You passed, and sit out this trick.")
    visitor.tap(mine)
    visitor.sees("You passed in this trick, so you cannot play")


def test_a_player_who_cannot_follow_suit_is_told_that_this_is_why(visitor, service):
    me, opener = players = [visitor.become_guest(), service.guest()]

    def unanswerable(mine, theirs):
        """No two and no quad, and a card that only other suits are above."""
        ranks = [rank(card) for card in mine]
        if mine[-1][0] == "2" or 4 in map(ranks.count, ranks):
            return None
        for card in theirs[1:]:
            above = {one[-1] for one in mine if rank(one) > rank(card)}
            if above and card[-1] not in above:
                return card
        return None

    game, card = deal_until(players, unanswerable, ruleset="northern")
    opener.move(game)
    me.move(game, action="pass")
    opener.move(game, action="play", cards=[card])

    visitor.open_game(game)

    visitor.sees(re.compile(r"you can only pass\..*you must follow suit \([♠♣♦♥]"))


def test_a_refused_order_names_its_cards_by_their_suits(visitor, service):
    me = visitor.become_guest()
    game = duel(me, service.guest())
    lowest, *_, highest = game["you"]["hand"]
    visitor.open_game(game)

    visitor.tap(lowest, highest)
    visitor.press("Orders")
    visitor.page.get_by_label("play if legal").check()
    visitor.press("Save")

    refusal = visitor.page.locator("dialog .error")
    expect(refusal).to_contain_text(re.compile("[♠♣♦♥].* is not a combination"))
    expect(refusal).not_to_contain_text(FOR_PROGRAMS)


def test_a_lost_session_asks_to_sign_in(visitor):
    visitor.become_guest()
    visitor.open("/account/programs")
    visitor.page.context.clear_cookies()

    visitor.press("Create a token")

    visitor.sees("You are no longer signed in.")
    expect(visitor.page.get_by_role("link", name="Sign in")).to_be_visible()


@pytest.mark.parametrize(
    ("status", "problem", "shown"),
    [
        (403, {"code": "forbidden", "cause": "csrf"}, "This page is out of date."),
        (500, {"code": "server_error"}, "went wrong on our side"),
        (503, {"code": "unavailable"}, "nothing was done"),
        (504, {"code": "outcome_unknown"}, "may or may not have been done"),
        (409, {"code": "stale_trick"}, "That trick has just ended"),
        (409, {"cause": "refilled_today", "at": "2030-01-02T12:00:00.000Z"}, "Jan.* 2030"),
        (
            400,
            {"faults": [{"path": ["email", "1"], "code": "max_value", "limit": 9}]},
            "^Give at most 9",
        ),
    ],
)
def test_what_the_api_words_for_programs_is_reworded(visitor, status, problem, shown):
    problem = {"code": "invalid", "detail": "See the X-Request-ID header."} | problem
    visitor.page.route(
        "**/password-resets", lambda route: route.fulfill(status=status, json=problem)
    )
    visitor.open("/forgot-password")
    visitor.enter("Email address", "lan@example.org")

    visitor.press("Send me a link")

    visitor.sees(re.compile(shown))
    expect(visitor.page.get_by_role("main")).not_to_contain_text(FOR_PROGRAMS)


def test_a_damaged_address_gets_a_page(visitor, service):
    game = service.guest().post("/games", private=True)

    for path in (f"/play/{game['id'][:-3]}", f"/play/{game['id']}.", "/replay/", "/nowhere"):
        visitor.open(path)
        visitor.sees("There is no such page.")
    visitor.open(f"/play/{game['id']}?invite_code={game['invite_code'][:-2]}")
    visitor.sees("There is no such game, or it is private.")
    visitor.open(f"/play/{game['id']}?invite_code={game['invite_url']}{game['invite_url']}")
    visitor.sees("This invite link is damaged.")
    expect(visitor.button("Try again")).to_have_count(0)
    visitor.open(f"/tournaments/{game['id']}")
    visitor.sees("There is no such tournament, or it is private.")
    visitor.open(f"/play/{game['id'].upper()}/?invite_code={game['invite_code']}")
    visitor.sees("Take a seat")
    visitor.open("/account/")
    visitor.sees("Sign in to see this.")
    visitor.page.goto("/docs/")
    expect(visitor.page.locator(".swagger-ui .info")).to_be_visible()


@pytest.mark.parametrize("path", ["/confirm-email", "/undo-email"])
def test_a_mailed_link_that_was_cut_short_says_so(visitor, path):
    visitor.open(path)

    visitor.page.locator("form button").click()

    visitor.sees("This link was cut short.")


def test_a_long_wait_is_not_counted_in_seconds(visitor):
    problem = {
        "code": "throttled",
        "cause": "rate",
        "counted": "resets",
        "detail": "In 3540 seconds.",
    }
    refusal = {"status": 429, "headers": {"Retry-After": "3540"}, "json": problem}
    visitor.page.route("**/password-resets", lambda route: route.fulfill(**refusal))
    visitor.open("/forgot-password")
    visitor.enter("Email address", "lan@example.org")

    visitor.press("Send me a link")

    visitor.sees("Too many resets. Try again in 59 minutes.")


def test_the_house_rules_offer_every_option(visitor):
    visitor.open("/new")

    names = visitor.page.locator("details [name]").evaluate_all("all => all.map(c => c.name)")

    assert {name.split()[0] for name in names} == set(RULESETS["classic"].options)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_one_tick_in_the_house_rules_makes_terms_that_are_refused(visitor, service, ruleset):
    visitor.open("/new")

    each_tick = visitor.page.evaluate(
        """async (ruleset) => {
        const { modules } = await import(document.scripts.page.src);
        const { houseRulesForm } = modules["lobby/house-rules.js"];
        const all = (await (await fetch("/api/v1/rulesets")).json()).results;
        const fresh = () => houseRulesForm(all.find(({ name }) => name === ruleset), all);
        const boxes = ({ element }) =>
            element.querySelectorAll("[type=checkbox]:not([hidden] *)");
        return [...boxes(fresh())].map((_, n) => {
            const form = fresh();
            document.body.append(form.element);
            boxes(form)[n].click();
            form.element.remove();
            return form.changes();
        });
    }""",
        ruleset,
    )

    assert len(each_tick) > 20
    for changes in each_tick:
        assert changes
        read_rules(RULESETS[ruleset].options | changes)


def test_a_fault_inside_a_closed_section_is_opened_and_marked(visitor):
    visitor.open("/new")
    visitor.page.get_by_text("House rules").click()
    visitor.enter("Most stakes lost", "0")
    visitor.page.get_by_text("House rules").click()

    visitor.press("Open the table")

    cap = visitor.page.get_by_label("Most stakes lost")
    expect(cap).to_be_focused()
    expect(cap).to_have_accessible_description("Give a whole number from 1 to 1,000.")


def test_a_stake_beyond_my_chips_is_marked(visitor):
    visitor.open("/new")
    visitor.enter("Stake, in chips", "5000")

    visitor.press("Open the table")

    expect(visitor.page.get_by_label("Stake, in chips")).to_have_accessible_description(
        "This needs 15,000 free chips, and there are only 1,000."
    )
