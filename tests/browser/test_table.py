"""What can be done at the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import (
    DESKTOP,
    PHONE,
    SLOW,
    before_a_chop,
    changed,
    duel,
    eighteen_cards,
)
from tests.harness.clients import seat_players
from tests.harness.processes import eventually

pytestmark = pytest.mark.browser


def last_move(client, game):
    return client.all(f"/games/{game['id']}/moves")[-1]


def test_play_is_enabled_only_for_a_legal_play_and_the_title_tells_my_turn(visitor, service):
    me = visitor.become_guest()
    game = duel(me, service.guest())
    lowest, *_, highest = game["you"]["hand"]
    visitor.open_game(game)
    expect(visitor.page).to_have_title(re.compile("Your turn"))
    expect(visitor.page.get_by_role("timer")).to_have_text(re.compile(r"^(2\d|30):\d\d$"))
    expect(visitor.button("Pass")).to_be_disabled()
    expect(visitor.button("Play")).to_be_disabled()

    visitor.tap(lowest, highest)
    expect(visitor.button("Play")).to_be_disabled()
    visitor.tap(highest)
    visitor.press("Play")

    expect(visitor.page).to_have_title("Playing · Tiến Lên")
    assert last_move(me, game)["cards"] == [lowest]
    assert visitor.hand() == game["you"]["hand"][1:]


def test_a_move_is_made_by_keyboard_alone_and_told_to_a_screen_reader(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other)
    keyboard, focused = visitor.page.keyboard, visitor.page.locator(".hand :focus")
    visitor.open_game(game)
    for _ in range(20):
        if not focused.count():
            keyboard.press("Tab")
    expect(focused).to_have_accessible_name(re.compile(r"^\w+ of (spades|clubs|diamonds|hearts)$"))

    for key in ("ArrowRight", "Space", "g"):
        keyboard.press(key)
    changed(me, game)
    assert last_move(me, game)["cards"] == [game["you"]["hand"][1]]
    other.move(game, action="pass")

    log = visitor.page.get_by_role("log")
    expect(log).to_contain_text(f"{other.username} passes.Your turn: lead anything")
    expect(focused).to_have_count(1)


def test_the_sorting_and_the_direction_of_the_seats_are_chosen_and_remembered(visitor, service):
    players = [visitor.become_guest(), service.guest(), service.guest()]
    game = players[0].look(seat_players(players, clock=SLOW))
    hand, left = game["you"]["hand"], visitor.page.locator(".seat.left")
    visitor.open_game(game)
    assert visitor.hand() == hand
    expect(left).to_contain_text(players[1].username)

    visitor.press("Sort")
    visitor.press("Settings")
    visitor.page.get_by_label("Draw the seats clockwise").uncheck()
    visitor.open_game(game)

    assert visitor.hand() == sorted(hand, key=lambda card: "SCDH".index(card[-1]))
    expect(left).to_contain_text(players[2].username)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP, {"width": 360, "height": 640}])
def test_eighteen_cards_fit_the_window_and_each_can_be_tapped(new_visitor, service, viewport):
    visitor = new_visitor(service, viewport)
    game = eighteen_cards(visitor.become_guest())
    visitor.open_game(game)

    visitor.tap(*game["you"]["hand"])

    expect(visitor.page.locator(".hand [aria-pressed=true]")).to_have_count(18)
    size = "({width: document.body.scrollWidth, height: document.body.scrollHeight})"
    assert visitor.page.evaluate(size) == viewport


def test_the_hint_selects_its_cards(visitor):
    game = eighteen_cards(visitor.become_guest())
    visitor.open_game(game)

    visitor.press("Hint")

    expect(visitor.button("Play")).to_be_enabled()
    expect(visitor.page.locator(".hand button").first).to_have_attribute("aria-pressed", "true")


def test_standing_orders_are_set_and_carried_out(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other)
    visitor.open_game(game)
    card = game["you"]["hand"][0]

    visitor.tap(card)
    visitor.press("Orders")
    visitor.page.get_by_label("Pass whenever I cannot play").check()
    visitor.page.get_by_label("play if legal").check()
    visitor.press("Save")

    expect(visitor.button("Orders")).to_contain_class("lit")
    move = last_move(me, game)
    assert (move["cards"], move["by"]) == ([card], "order")
    assert me.look(game)["you"]["orders"]["auto_pass"]
    visitor.press("Moves")
    visitor.sees("(Standing order.)")


def test_a_peek_shows_another_hand(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = duel(me, other, ruleset="street")
    visitor.open_game(game)

    visitor.press("Peek")
    visitor.press(other.username)

    visitor.sees("You have no peeks left.")
    cards = visitor.page.get_by_role("dialog").locator(".card text")
    expect(cards).to_have_text([card[:-1] for card in other.look(game)["you"]["hand"]])


def test_a_play_is_made_out_of_turn(visitor, service):
    me, *others = players = [visitor.become_guest(), service.guest(), service.guest()]

    def chance_to_jump_in():
        game = seat_players(players, ruleset="street", clock=SLOW)
        # After seat 1 opens, it is the turn of seat 2, and I am seat 0.
        return game["turn"] == 1 and me.look(others[0].move(game))

    game = eventually(chance_to_jump_in)
    visitor.open_game(game)
    cards = game["you"]["legal_plays"][0]
    visitor.tap(*cards)
    visitor.press("Jump in")

    assert changed(me, game)["table"] == {"seat": 0, "cards": cards, "shape": "single"}


def test_resigning_asks_first(visitor, service):
    me = visitor.become_guest()
    game = duel(me, service.guest())
    visitor.open_game(game)

    visitor.press("Resign")
    visitor.press("Cancel")
    assert me.look(game)["status"] == "active"
    visitor.press("Resign")
    visitor.press("Resign")

    expect(visitor.page.locator(".places .mine")).to_contain_text("Resigned")


def test_a_bomb_goes_off(visitor, service):
    players = [service.guest() for _ in range(3)]
    game, bomb = before_a_chop(players)
    visitor.open_game(game)
    # It is over in a moment, so the page itself keeps watch.
    visitor.page.evaluate("""() => new MutationObserver(() => {
        const blast = document.querySelector(".blast b");
        if (blast) document.body.dataset.blast = blast.textContent;
    }).observe(document.body, {childList: true, subtree: true})""")
    visitor.page.evaluate("() => { navigator.vibrate = (ms) => document.body.dataset.buzz = ms; }")
    visitor.page.locator(".felt").click()

    players[game["turn"]].move(game, action="play", cards=bomb)

    expect(visitor.page.locator("body")).to_have_attribute("data-blast", "Chop!")
    expect(visitor.page.locator("body")).to_have_attribute("data-buzz", "90,40,220")
    expect(visitor.page.locator(".top-play .card")).to_have_count(len(bomb))
    expect(visitor.page.locator(".earlier .card text").last).to_have_text("2")
