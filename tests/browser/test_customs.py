"""The customs on the page: setting them, being warned, and covering."""

import pytest
from playwright.sync_api import expect

from games.engine.cards import read_cards
from tests.browser.visitors import PHONE, SLOW, changed
from tests.harness.clients import seat_players

pytestmark = pytest.mark.browser


def test_the_form_sets_the_customs_and_the_cap_that_they_need(new_visitor, service):
    visitor = new_visitor(service, PHONE)
    page = visitor.page
    visitor.open("/new")
    page.get_by_text("House rules").click()
    expect(page.get_by_label("for feeding the winner")).to_be_hidden()
    page.locator("[name=scoring]").select_option("per_card")
    page.get_by_label("for feeding the winner").check()
    page.locator('[name="instant_wins one_colour"]').check()
    visitor.enter("Going out with the three of spades", "3")
    visitor.enter("being left with the three of spades", "4")
    visitor.press("Open the table")

    game = visitor.game_here()
    rules = visitor.client().look(game)["rules"]
    assert (rules["covers"], rules["instant_wins"]) == (["last_card"], ["one_colour"])
    assert (rules["three_of_spades_win"], rules["three_of_spades_left"]) == (3, 4)
    assert rules["loss_cap"]


def deal_to_feed(players):
    """Seat 1 opens, and seat 0 can beat its second card with one below its highest."""
    terms = {"ruleset": "southern_full", "options": {"instant_wins": []}, "clock": SLOW}
    while True:
        game = seat_players(players, **terms)
        mine, theirs = (read_cards(player.look(game)["you"]["hand"]) for player in players[:2])
        if game["turn"] == 1 and theirs[1] < mine[-2] < theirs[-1]:
            return game
        for player in players[1:]:
            player.move(game, action="resign")


def test_a_player_is_warned_before_each_move_that_could_make_them_cover(new_visitor, service):
    visitor = new_visitor(service, PHONE)
    me, winner, frozen = players = [visitor.become_guest(), service.guest(), service.guest()]
    game = deal_to_feed(players)
    lowest, second, *middle, _ = winner.look(game)["you"]["hand"]
    visitor.open_game(game)

    winner.move(game, action="play", cards=lowest)
    before = frozen.move(game, action="pass")
    visitor.catches_up_with(before)
    visitor.press("Pass")
    visitor.sees("You could play. If you pass")
    visitor.press("Pass anyway")
    changed(me, before)
    for card in middle:
        winner.move(game, action="play", cards=card)
        frozen.move(game, action="pass")
        me.move(game, action="pass")

    winner.move(game, action="play", cards=second)
    visitor.catches_up_with(frozen.move(game, action="pass"))
    visitor.tap(visitor.hand()[-2])
    visitor.press("Play")
    visitor.sees("The next player has one card")
    visitor.press("Cancel")
    before = me.look(game)
    assert before["turn"] == 0
    visitor.press("Play")
    visitor.press("Play it anyway")
    changed(me, before)

    payments = winner.move(game)["result"]["payments"]
    assert {payment["from"] for payment in payments} == {0}
    visitor.sees(f"Covering for {frozen.username}")
    visitor.sees("The winner went out on a single from the payer")
    expect(visitor.page.locator(".payments")).not_to_contain_text("All but the winner")
