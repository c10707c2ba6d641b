"""Talking at a table, and dealing with a nuisance."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, SLOW, duel, fresh_name
from tests.games.test_talk import write
from tests.harness.clients import seat_players
from tests.helpers import at

pytestmark = pytest.mark.browser

MARKUP = '<img src=x onerror="alert(1)"> & <b>đậm</b>'


@pytest.fixture
def visitor(new_visitor, service):
    return new_visitor(service, PHONE)


def open_talk(visitor):
    visitor.page.locator("button.talk").click()


def reads(visitor, *texts):
    expect(visitor.page.locator(".said .line p")).to_have_text(texts)


def has_unread(visitor, count):
    mark = visitor.page.locator("button.talk .unread i")
    expect(mark).to_have_text(str(count))
    expect(mark).to_be_visible(visible=count > 0)


def say(visitor, text):
    visitor.enter("Your message", text)
    visitor.press("Send")
    expect(visitor.page.get_by_label("Your message")).to_have_value("")


def test_a_table_talks_before_during_and_after_its_game_and_in_the_rematch(visitor, service):
    me, friend = visitor.become_guest(), service.guest()
    game = me.post("/games", players=2, clock=SLOW)
    visitor.open_game(game)
    open_talk(visitor)
    say(visitor, "Anyone?")
    visitor.enter("Your message", "Half a")

    # The deal leaves the talk open, with what was typed.
    friend.post(at(game, "/join"))
    write(friend, game, MARKUP)
    expect(visitor.page.locator(".playing")).to_be_visible()
    reads(visitor, "Anyone?", MARKUP)
    expect(visitor.page.get_by_label("Your message")).to_have_value("Half a")
    visitor.press("Good luck!")
    expect(visitor.page.locator("dialog")).to_have_count(0)
    visitor.sees("You: Good luck!")

    friend.move(game, action="resign")
    visitor.sees("Replay")
    write(friend, game, "Again?")
    has_unread(visitor, 1)
    rematch = me.post(at(game, "/rematch"))
    visitor.open_game(rematch)
    open_talk(visitor)
    reads(visitor, "Anyone?", MARKUP, "Good luck!", "Again?")


def test_the_unread_mark_lasts_until_the_talk_is_opened(visitor, service):
    me, friend = visitor.become_guest(), service.guest()
    game = duel(me, friend)
    write(friend, game, "While you were out")
    visitor.open_game(game)
    has_unread(visitor, 1)
    write(friend, game, MARKUP)
    visitor.sees(f"{friend.username}: {MARKUP}")
    visitor.page.reload()
    has_unread(visitor, 2)

    open_talk(visitor)
    visitor.press("Close")
    has_unread(visitor, 0)
    visitor.open_game(game)
    write(friend, game, "One more")
    visitor.sees("One more")
    has_unread(visitor, 1)


def test_a_refused_message_says_why_and_is_kept(visitor, service):
    game = duel(visitor.become_guest(), service.guest())
    visitor.open_game(game)
    open_talk(visitor)
    visitor.enter("Your message", "ạ" * 501)
    visitor.press("Send")

    visitor.sees("500 characters")
    expect(visitor.page.get_by_label("Your message")).to_have_value("ạ" * 501)
    reads(visitor)


def test_a_nuisance_can_be_muted_reported_and_blocked(visitor, service):
    me, pest, friend = players = [visitor.become(fresh_name()), service.guest(), service.guest()]
    game = seat_players(players, clock=SLOW)
    boo = write(pest, game, "Boo")
    visitor.open_game(game)
    open_talk(visitor)

    def deal_with_pest(remedy):
        visitor.button("Mute, block or report").first.click()
        visitor.press(remedy)

    deal_with_pest("Mute")
    visitor.open_game(game)
    write(pest, game, "Hiss")
    write(friend, game, "Hi")
    visitor.sees(f"{friend.username}: Hi")
    has_unread(visitor, 1)
    open_talk(visitor)
    reads(visitor, "Hi")
    visitor.press("Unmute")
    reads(visitor, "Boo", "Hiss", "Hi")

    deal_with_pest("Report")
    visitor.enter("What happened?", "Rude")
    with visitor.page.expect_response("**/reports") as answer:
        visitor.press("Send the report")
    report = answer.value.json()
    assert (report["player"]["id"], report["message"]) == (pest.id, boo["id"])
    visitor.sees("The operators have your report")

    deal_with_pest("Block")
    visitor.press("Block")
    reads(visitor, "Hi")
    assert [blocked["id"] for blocked in me.all("/me/blocks")] == [pest.id]


def test_there_is_no_talk_for_a_spectator_or_among_bots(visitor, service):
    me = visitor.become_guest()
    alone = me.post("/games", players=2, bots=["easy"], clock=SLOW)
    for game in (alone, duel(service.guest(), service.guest())):
        visitor.open_game(game)
        expect(visitor.button("Rules")).to_be_visible()
        expect(visitor.page.locator("button.talk")).to_have_count(0)
