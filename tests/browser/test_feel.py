"""How the table feels: gestures, motion, sound, and what it says in play."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, SLOW, changed, duel, fresh_name, my_turn
from tests.harness.clients import PASSWORD, seat_players

pytestmark = pytest.mark.browser

SMALLEST = {"width": 320, "height": 568}
# What is over in a moment is noted by the page itself.
NOTE_TAKER = """
window.noted = [];
navigator.vibrate = (pattern) => noted.push(`buzz ${pattern}`);
const { start } = OscillatorNode.prototype, { animate } = Element.prototype;
OscillatorNode.prototype.start = function (at) { noted.push("tone"); start.call(this, at); };
Element.prototype.animate = function (...how) {
    noted.push(this.closest(".hand") ? "glide in hand" : "glide to felt");
    return animate.apply(this, how);
};
addEventListener("animationstart", ({ animationName }) => noted.push(animationName));
// The page drops a sound that a busy machine is slow to start.
performance.now = () => 0;
"""
# However long the machine takes to move the finger, the next touch starts no timer for a hold.
NO_HOLD = """() => {
    const { setTimeout } = window, once = true;
    addEventListener("pointerdown", () => (window.setTimeout = () => 0), {once, capture: true});
    addEventListener("pointerdown", () => (window.setTimeout = setTimeout), {once});
}"""


def notes(visitor, note):
    visitor.page.wait_for_function("(note) => noted.includes(note)", arg=note)


def selected(visitor):
    chosen = visitor.page.locator(".hand [aria-pressed=true]")
    return chosen.evaluate_all("all => all.map(b => b.dataset.card)")


def corner(visitor, card):
    box = visitor.page.locator(f'.hand [data-card="{card}"]').bounding_box()
    return {"x": box["x"] + 14, "y": box["y"] + 24}


def stroke(visitor, *points, held=False):
    """With a finger."""
    touch = visitor.page.context.new_cdp_session(visitor.page).send
    if not held:
        visitor.page.evaluate(NO_HOLD)
    touch("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [points[0]]})
    if held:
        expect(visitor.page.locator(".dragged")).to_have_count(1)
    for point in points[1:]:
        touch("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
    touch("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def pairs_in(game):
    """Those of the ranks that are held exactly twice."""
    hand = game["you"]["hand"]
    twice = [rank for rank, n in Counter(card[:-1] for card in hand).items() if n == 2]
    return [[card for card in hand if card[:-1] == rank] for rank in twice]


def test_a_finger_swipes_reorders_and_throws_and_the_cards_travel(new_visitor, service):
    visitor = new_visitor(service, PHONE, motion="no-preference", has_touch=True)
    me, other, page = visitor.become_guest(), service.guest(), visitor.page
    game = duel(me, other)
    hand = game["you"]["hand"]
    page.add_init_script(NOTE_TAKER)
    visitor.open_game(game)
    notes(visitor, "sweep")

    stroke(visitor, corner(visitor, hand[0]), corner(visitor, hand[3]), corner(visitor, hand[2]))
    expect(page.locator(".hand [aria-pressed=true]")).to_have_count(3)
    assert selected(visitor) == hand[:3]
    visitor.press("Clear")
    assert selected(visitor) == []

    stroke(visitor, corner(visitor, hand[0]), corner(visitor, hand[2]), held=True)
    notes(visitor, "glide in hand")
    page.locator(f'.hand [data-card="{hand[0]}"]').press("Shift+ArrowRight")
    visitor.open_game(game)
    assert visitor.hand() == [*hand[1:4], hand[0], *hand[4:]]
    visitor.press("Sort")
    assert visitor.hand() == hand

    stroke(visitor, start := corner(visitor, hand[1]), start | {"y": 400})
    assert changed(me, game)["table"]["cards"] == [hand[1]]
    notes(visitor, "glide to felt")
    other.move(game, action="resign")
    notes(visitor, "pay")
    visitor.sees("You won!")


def test_cards_that_are_still_being_dealt_are_tapped_and_sorted_where_they_belong(
    new_visitor, service
):
    visitor = new_visitor(service, PHONE, motion="no-preference")
    game, page = duel(visitor.become_guest(), service.guest()), visitor.page
    hand = game["you"]["hand"]
    # Animations stand still at their start.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    visitor.open_game(game)
    expect(page.locator(".hand .dealt")).to_have_count(len(hand))
    top = page.locator(".hand").bounding_box()["y"]

    assert min(corner(visitor, card)["y"] for card in hand) > top
    page.mouse.click(**corner(visitor, hand[1]))
    assert selected(visitor) == [hand[1]]

    page.locator(f'.hand [data-card="{hand[1]}"]').press("Shift+ArrowLeft")
    assert visitor.hand()[:2] == [hand[1], hand[0]]
    expect(page.locator(f'.hand [data-card="{hand[1]}"]')).not_to_contain_class("dealt")


def test_neither_a_slip_nor_a_drag_that_began_out_of_turn_plays_a_card(visitor, service):
    me, other, page = visitor.become_guest(), service.guest(), visitor.page
    game = duel(me, other)
    lowest, *_, highest = game["you"]["hand"]
    visitor.open_game(game)
    top = page.locator(".hand").bounding_box()["y"]

    def lift(card, to):
        x = corner(visitor, card)["x"]
        page.mouse.move(**corner(visitor, card))
        page.mouse.down()
        page.mouse.move(x, to)
        expect(page.locator(".dragged")).to_have_count(1)

    lift(lowest, top - 20)
    page.mouse.up()
    assert lowest in visitor.hand()

    game = me.move(game, action="play", cards=[lowest])
    visitor.catches_up_with(game)
    lift(highest, top - 100)
    other.move(game, action="pass")
    visitor.sees("Your turn: lead anything")
    page.mouse.up()
    assert selected(visitor) == [highest]


def test_a_second_turn_after_a_pass_says_that_it_is_for_a_chop(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = duel(other, me)
    other.move(game)
    # Four pairs in a row are too rare to deal for. A later version is not replaced by the stream's.
    game = me.look(game)
    game["seats"][game["you"]["seat"]]["locked_out"] = True
    game["you"]["legal_plays"] = [game["you"]["hand"][:8]]
    game["version"] += 1
    visitor.page.route(f"**/api/v1/games/{game['id']}", lambda route: route.fulfill(json=game))
    visitor.open_game(game)

    expect(visitor.page.locator(".prompt")).to_have_text(
        "Your turn: you passed, but may still chop"
    )


def test_a_tap_completes_the_only_pair_and_a_forced_pass_can_be_left_to_the_table(visitor, service):
    me, other, page = visitor.become_guest(), service.guest(), visitor.page
    while True:
        game = duel(other, me)
        mine, theirs = pairs_in(me.look(game)), pairs_in(game)
        if mine and theirs:
            other.move(game, action="play", cards=theirs[0])
            if (game := me.look(game))["you"]["legal_plays"][-1:] == mine[-1:]:
                break
        other.move(game, action="resign")
    first, second = mine[-1]
    visitor.open_game(game)

    visitor.tap(first)
    assert selected(visitor) == [first, second]
    expect(page.get_by_role("log")).to_contain_text("Also selected")
    visitor.tap(second)
    assert selected(visitor) == [first, second]
    visitor.tap(second)
    assert selected(visitor) == [first]

    while True:
        game = duel(other, me)
        other.move(game, action="play", cards=game["you"]["hand"][-1:])
        if not me.look(game)["you"]["legal_plays"]:
            break
        other.move(game, action="resign")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    with page.expect_request(f"**/me/stream?*except_game={game['id']}"):
        visitor.open_game(game)
    visitor.press("Auto-pass")

    visitor.sees("You now pass whenever you cannot play.")
    assert me.all(f"/games/{game['id']}/moves")[-1]["by"] == "order"
    assert me.look(game)["you"]["orders"]["auto_pass"]
    assert [url for url in asked if url.endswith("/ruling")] == []


def test_sound_follows_its_switch_and_keys_work_anywhere_in_either_language(new_visitor, service):
    visitor = new_visitor(service, SMALLEST)
    me, other, page = visitor.become_guest(), service.guest(), visitor.page
    game = duel(me, other)
    hand = game["you"]["hand"]
    page.add_init_script(NOTE_TAKER)
    visitor.open_game(game)

    visitor.tap(hand[0])
    visitor.button("Rules").press("g")
    changed(me, game)
    notes(visitor, "buzz 15")
    visitor.catches_up_with(other.move(game, action="pass"))
    notes(visitor, "buzz 40,70,40")
    notes(visitor, "tone")
    page.evaluate("() => { const { now } = Date; Date.now = () => now() + 1795e3; }")
    notes(visitor, "buzz 70")
    assert not [note for note in page.evaluate("noted") if "glide" in note], "motion is reduced"

    visitor.tap(hand[1])
    visitor.press("Settings")
    page.get_by_label("Sound").uncheck()
    page.keyboard.press("g")
    visitor.press("Tiếng Việt")
    visitor.sees("Tới lượt bạn")
    assert selected(visitor) == [hand[1]]

    visitor.open_game(game)
    visitor.tap(hand[1])
    other.move(game, action="resign")
    notes(visitor, "buzz 60,60,60,60,250")
    expect(page.locator(".result")).to_be_visible()
    assert "tone" not in page.evaluate("noted")


def test_a_small_table_keeps_names_apart_and_the_cards_in_sight(new_visitor, service):
    visitor, stem = new_visitor(service, SMALLEST), fresh_name("Nguyễn Thị Phương")
    me, page = visitor.become_guest(), visitor.page
    others = [
        service.anonymous().sign_up(username=f"{stem} {end}", password=PASSWORD)
        for end in ("Thảo", "Trâm", "Thuý")
    ]
    players = [me, *others]
    game = seat_players(players, clock=SLOW)
    while game["turn"] or not game["table"]:
        game = players[game["turn"]].move(game)
    hand = me.look(game)["you"]["hand"]
    visitor.open_game(game)

    endings = page.locator(".seat:not(.bottom) .distinct > :last-child")
    uncut = "all => all.map((e) => e.scrollWidth <= e.clientWidth && e.textContent)"
    assert endings.evaluate_all(uncut) == ["Thảo", "Trâm", "Thuý"]
    for portrait in page.locator(".portrait").all():
        expect(portrait).to_be_in_viewport(ratio=1)

    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: "ruling" in request.url):
        visitor.tap(hand[0], hand[-1])
    page.context.set_offline(False)
    refusal = page.locator(".prompt.refused")
    expect(refusal).to_be_visible()
    for width, height in [(320, 568), (390, 720), (390, 844), (667, 331)]:
        page.set_viewport_size({"width": width, "height": height})
        said, card = refusal.bounding_box(), page.locator(".top-play .card").bounding_box()
        assert said["y"] + said["height"] <= card["y"] or card["y"] + card["height"] <= said["y"]


def test_a_program_with_a_long_name_is_still_labelled_at_a_small_table(new_visitor, service):
    visitor = new_visitor(service, SMALLEST)
    program = service.anonymous().sign_up(username=fresh_name("Máy đánh bài"), password=PASSWORD)
    program.post("/me/program")
    visitor.open_game(duel(visitor.become_guest(), program, invite=[program.username]))

    expect(visitor.page.locator(".seat.top .marks small")).to_have_text("Program")
    expect(visitor.page.locator(".seat.top .marks small")).to_be_in_viewport(ratio=1)


def test_a_saved_play_survives_saving_with_another_card_selected(visitor, service):
    me, other = visitor.become_guest(), service.guest()
    game = me.look(duel(other, me))
    saved, another = game["you"]["hand"][-2:]
    me.ok("PUT", f"/games/{game['id']}/orders", {"play": [saved], "trick": game["trick"]})
    visitor.open_game(game)
    visitor.tap(another)

    for label, play in [("Pass whenever I cannot play", saved), ("Play these instead", another)]:
        visitor.press("Orders")
        visitor.page.get_by_role("checkbox", name=label).check()
        visitor.press("Save")
        expect(visitor.page.get_by_role("dialog")).to_be_hidden()
        assert me.look(game)["you"]["orders"]["play"] == [play]


def test_a_practice_game_waits_drops_an_old_hint_and_counts_its_series(visitor):
    page = visitor.page
    visitor.open("/")
    visitor.press("Play now against bots")
    game, me = visitor.game_here(), visitor.client()
    game = my_turn(me, game)
    visitor.catches_up_with(game)
    assert game["clock"]["turn_seconds"] == 14 * 86400
    expect(page.get_by_role("timer")).to_be_hidden()
    expect(page.locator(".nameplate")).to_have_text(["You", "Ox bot", "Tiger bot", "Cat bot"])

    visitor.open("/")
    expect(page.locator(".my-games .badge")).to_have_text("Your turn")
    assert "Your turn" not in page.title()
    visitor.open_game(game)
    visitor.catches_up_with(game)

    hint = {"action": "pass", "cards": [], "target": None, "version": game["version"]}
    page.route("**/hint", lambda route: route.fulfill(json=hint))
    page.keyboard.press("h")
    expect(page.locator(".prompt")).to_have_text("Hint: pass.")
    me.move(game)
    visitor.catches_up_with(my_turn(me, game))
    expect(page.locator("main, #toast").get_by_text("Hint: pass.")).to_have_count(0)

    me.move(game, action="resign")
    visitor.press("Rematch")
    expect(page.locator(".seat.bottom .series")).to_have_text(re.compile(r"Series−\d"))


def test_an_instant_win_is_laid_on_the_felt_before_the_result(visitor):
    me = visitor.become_guest()
    # Common in hands of 17 cards.
    terms = {"players": 3, "bots": ["easy"] * 2, "options": {"instant_wins": ["six_pairs"]}}
    while not (game := me.post("/games", private=True, **terms))["result"]:
        me.move(game, action="resign")
    hands = me.get(f"/games/{game['id']}/record")["hands"]
    visitor.page.route("**/api/v1/games", lambda route: route.fulfill(status=201, json=game))
    visitor.open("/")
    felt_has_shown = visitor.watch(".top-play .card text")

    visitor.press("Play now against bots")

    winner = game["result"]["places"].index(1)
    felt_has_shown(*(card[:-1] for card in hands[winner]))
    visitor.sees("Verified: the shuffle")
