import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import SLOW, fresh_name
from tests.harness.processes import eventually

pytestmark = pytest.mark.browser

NARROW = {"width": 320, "height": 640}
TERMS = {"players": 2, "clock": SLOW, "options": {"instant_wins": []}}


def opened(organiser, *entrants, **more):
    body = {"name": "Tết", "terms": TERMS, "rounds": 2, "entry_fee": 10} | more
    made = organiser.post("/tournaments", **body)
    for entrant in entrants:
        entrant.post(f"/tournaments/{made['id']}/join", invite_code=made["invite_code"])
    return f"/tournaments/{made['id']}"


def resigns(player, path, round):
    """The game that the player then lost."""
    eventually(lambda: len(player.get(f"{path}/games?round={round}")["results"]) > 0)
    eventually(lambda: player.all("/games?mine=true&status=active"))
    (game,) = player.all("/games?mine=true&status=active")
    return player.move(game, action="resign")


def all_resign(players):
    """In this round only: the next may be dealt before the last of them is asked."""
    games = [(one, game) for one in players for game in one.all("/games?mine=true&status=active")]
    for player, game in {game["id"]: (one, game) for one, game in games}.values():
        player.move(game, action="resign")


def fits(visitor):
    return visitor.page.evaluate("document.documentElement.scrollWidth") == NARROW["width"]


def test_a_league_from_its_form_to_its_prize(new_visitor, service):
    host, friend = new_visitor(service), new_visitor(service, NARROW, locale="vi")
    page, name = host.page, fresh_name()
    organiser = host.become(name)
    table = organiser.post("/games", ruleset="northern", **TERMS | {"options": {"peeks": 2}})
    host.open("/")
    host.follow("New tournament")
    host.enter("Tournament’s name", "<b>Tết</b> 2027")
    page.get_by_label("Start from the terms of").select_option(f"games/{table['id']}")
    expect(page.get_by_label("Rule set")).to_have_value("northern")
    host.enter("Rounds", "2")
    host.enter("Entry fee", "10")
    host.enter("Prizes by rank", "70, 20")
    page.get_by_text("House rules", exact=True).click()
    for box in page.locator('[name^="instant_wins "]:checked').all()[::-1]:
        box.uncheck()
    page.get_by_text("House rules", exact=True).click()
    host.press("Open the tournament")
    expect(page.get_by_label("Prizes by rank")).to_have_accessible_description(re.compile("90"))
    host.enter("Prizes by rank", "75% / 25%")
    host.press("Open the tournament")
    expect(page.locator("h1")).to_have_text("<b>Tết</b> 2027")
    (made,) = organiser.all("/tournaments?mine=true")
    path = f"/tournaments/{made['id']}"
    assert (made["rules"]["peeks"], made["terms"]["clock"]) == (2, table["clock"])
    expect(host.button("Start now")).to_be_disabled()

    friend.open(page.get_by_label("Invite link").input_value())
    friend.press("Ghi danh với 10 chip")
    friend.sees("Bạn đã ghi danh.")
    host.sees("The pot is 20 chips")
    host.press("Start now")

    first = host.game_here()
    assert friend.game_here() == first
    assert fits(friend)
    heading_has_shown = host.watch("h1")
    resigns(friend.client(), path, 1)
    heading_has_shown("You won!")
    expect(page).not_to_have_url(re.compile(first["id"]))
    host.sees("Tournament round 2, table 1")
    friend.sees("Giải đấu vòng 2, bàn 1")
    friend.follow("Bảng điểm")
    expect(friend.page.get_by_role("link", name="Vào bàn của tôi")).to_be_visible()
    resigns(friend.client(), path, 2)

    expect(friend.page.locator(".standings tbody tr")).to_contain_text(["15 chip", "5 chip"])
    won = organiser.get(f"{path}/history")["results"]
    lead = max(row["stakes"] for row in won)
    expect(friend.page.locator(".chart svg")).to_have_accessible_name(
        re.compile(re.escape(f"{name}: +{lead[0]}, +{lead[1]}"))
    )
    with friend.page.expect_download() as download:
        friend.follow("Tải biên bản")
    assert service.run("verify", str(download.value.path())).returncode == 0
    host.open("/account")
    host.sees("Tournament prize")


def test_an_organiser_watches_and_brings_in_a_substitute(new_visitor, service):
    host, spare = new_visitor(service, NARROW), new_visitor(service)
    organiser, name = host.become(fresh_name()), fresh_name("Hoa")
    spare.become(name)
    players = [service.guest() for _ in range(5)]
    unwanted = service.guest()
    path = opened(organiser, *players, unwanted, rounds=4, private=True)
    host.open(path)
    host.press("Remove an entrant")
    host.page.get_by_role("combobox", name="Entrant").select_option(unwanted.id)
    host.press("Remove the entrant")
    host.sees("The pot is 50 chips")
    # It starts only if each has called lately.
    for player in players:
        player.get(path)
    host.press("Start now")
    expect(host.page.get_by_role("link", name="Watch")).to_have_count(3)
    expect(host.button("Bring in a substitute")).to_be_hidden()
    expect(host.button("Cancel the tournament")).to_be_hidden()
    host.follow("Watch")
    host.sees("Watching")
    host.follow("Standings")

    players[0].post(f"{path}/leave")
    all_resign(players)
    host.sees("Round 2 of 4")
    host.press("Bring in a substitute")
    host.page.get_by_label("Whose place").select_option(players[0].id)
    host.enter("Substitute’s name", "nobody at all")
    host.press("Offer the place")
    host.sees("No player is called nobody at all.")
    host.enter("Substitute’s name", name)
    host.press("Offer the place")
    spare.open("/tournaments")
    spare.page.locator(f'a[href="{path}"]').click()
    spare.press(organiser.get("/me")["username"])
    expect(spare.button("Report")).to_be_visible()
    spare.page.keyboard.press("Escape")
    spare.press("Accept the place for 10 chips")
    host.sees(f"From the next round: {name} in place of")
    spare.follow("Watch")
    watched = spare.game_here()
    all_resign(players)

    expect(spare.page).not_to_have_url(re.compile(watched["id"]))
    spare.sees("Tournament round 3")
    host.sees("Round 3 of 4")
    host.sees("The pot is 60 chips")
    expect(host.page.locator(".round-tables")).to_contain_text(name)
    host.page.get_by_role("combobox", name="Round").select_option("1")
    expect(host.page.get_by_role("link", name="Game 1")).to_have_count(3)
    expect(host.page.locator(".round-tables")).not_to_contain_text(name)
    assert fits(host)

    host.open(opened(organiser, unwanted))
    host.press("Cancel the tournament")
    host.press("Cancel the tournament")
    host.sees("Every entry fee has been returned.")
    assert unwanted.get("/me")["balance"] == 1000


def test_a_weekly_event_is_moved_and_takes_a_latecomer(new_visitor, service):
    host = new_visitor(service, NARROW, timezone_id="Europe/Paris")
    late = new_visitor(service, NARROW, locale="vi")
    organiser = host.become(fresh_name("NguyễnThịMinhKhaiHuyền"))
    player = late.become(fresh_name("W" * 23))
    organiser.ok("PATCH", "/me", {"time_zone": "Asia/Ho_Chi_Minh"})
    club = organiser.post("/clubs", name="Nhà họ Trần", terms=TERMS)
    player.post(f"/clubs/{club['id']}/join", invite_code=club["invite_code"])
    day = datetime.now(UTC).date() + timedelta(days=3)
    host.open(f"/tournaments/new?club={club['id']}")
    host.enter("Tournament’s name", "Giải" + "TếtNguyênĐán" * 6)
    host.enter("Description", "<i>Mang mứt</i>\nhttps://example.org/" + "x" * 60)
    host.enter("Start (leave", f"{day}T19:00")
    host.page.get_by_label("Repeat every week").check()
    host.page.get_by_label("Latecomers may enter").check()
    host.page.get_by_label("Bots at short tables").select_option("")
    host.enter("Rounds", "4")
    host.press("Open the tournament")
    host.sees("It repeats every week.")
    host.sees("(Europe/Paris)")
    (made,) = organiser.all("/tournaments?mine=true")
    path = f"/tournaments/{made['id']}"
    assert (made["starts_at"], made["terms"]["players"]) == (f"{day}T12:00:00.000Z", 2)
    others = [service.guest() for _ in range(2)]
    for other in others:
        other.post(f"{path}/join", invite_code=made["invite_code"])

    host.sees("3 entrants")
    host.follow("Change")
    expect(host.page.get_by_label("Start (leave")).to_have_value(f"{day}T19:00")
    host.enter("Start (leave", f"{day}T18:00")
    host.press("Save the changes")
    host.sees("and the start only to a later time")
    host.enter("Start (leave", f"{day}T20:00")
    host.press("Save the changes")
    expect(host.page.locator("p.description")).to_contain_text("<i>Mang mứt</i>")
    moved = organiser.get(path)
    assert (moved["starts_at"], moved["repeat"]) == (f"{day}T13:00:00.000Z", made["repeat"])

    host.open("/tournaments")
    assert fits(host)
    organiser.post(f"{path}/start")
    late.open(path)
    late.sees("Nghỉ vòng này")
    late.press("Ghi danh")
    late.sees("Bạn chơi từ vòng sau.")
    late.follow("Giải tuần sau")
    late.sees("Giải lặp lại hằng tuần.")
    all_resign([*others, organiser])
    eventually(lambda: organiser.get(path)["round"] == 2)
    player.post(f"{path}/leave")
    eventually(lambda: player.all("/games?mine=true&status=active"))
    late.open(path)
    # A game that was just dealt fetches its player.
    late.game_here()
    late.follow("Bảng điểm")
    late.sees("Vẫn ở lại giải")
    late.press("Vẫn ở lại giải")
    late.sees("Bạn đã ghi danh.")
    assert fits(late)
