"""The seal, the receipts and the export, as a player meets them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, duel
from tienlen_service.cli import verify

pytestmark = pytest.mark.browser


def saved(visitor, folder, click):
    with visitor.page.expect_download() as download:
        click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return str(file)


def wait_for_receipts(visitor, count):
    visitor.page.wait_for_function(
        "n => Object.values(localStorage).join().split('tienlen-receipt/1').length > n", arg=count
    )


def test_a_receipt_is_kept_while_i_play_and_fits_the_sealed_record(
    visitor, service, tmp_path, capsys
):
    me = visitor.become_guest()
    game = duel(me, service.guest(), stake=2)
    visitor.page.clock.install()
    visitor.open_game(game)
    wait_for_receipts(visitor, 1)
    game = me.move(game)
    visitor.catches_up_with(game)
    visitor.page.clock.fast_forward(10_000)
    wait_for_receipts(visitor, 2)
    me.move(game, action="resign")

    seal = me.get(f"/games/{game['id']}/record")["seal"]
    visitor.sees(f"Sealed as entry {seal['index']:,} of the public log.")
    visitor.sees(f"agrees with the receipt that this browser kept at move {game['move_count']}.")
    visitor.follow("Replay")
    expect(visitor.page.locator(".replay .seal")).to_contain_text(f"entry {seal['index']:,}")
    visitor.page.get_by_text("The seal", exact=True).click()
    visitor.sees(seal["key"])
    receipt = saved(visitor, tmp_path, lambda: visitor.follow("Download my receipt"))
    record = saved(visitor, tmp_path, lambda: visitor.follow("Download the record"))
    assert verify.main([record, "--key", seal["key"], "--receipt", receipt]) == 0
    assert f"receipt is the history up to move {game['move_count']}.\n" in capsys.readouterr().out


def test_a_record_that_differs_from_my_receipt_is_shown_up(visitor, service):
    me = visitor.become_guest()
    game = duel(me, service.guest())
    note = me.call("GET", f"/games/{game['id']}/receipt").text.replace(game["head"], "0" * 64)
    visitor.page.route("**/receipt", lambda route: route.fulfill(body=note))
    visitor.open_game(game)
    wait_for_receipts(visitor, 1)
    me.move(game, action="resign")
    visitor.sees(f"differs from the receipt that this browser kept at move {game['move_count']}.")
    expect(visitor.page.get_by_role("link", name="Download my receipt")).to_be_visible()


def test_all_my_data_on_a_phone_in_vietnamese(new_visitor, service, tmp_path, capsys):
    visitor = new_visitor(service, PHONE, locale="vi")
    me, label = visitor.become_guest(), "Tải toàn bộ dữ liệu của tôi"
    game = duel(me, service.guest(), stake=2)
    visitor.open_game(game)
    wait_for_receipts(visitor, 1)
    visitor.open("/account/settings")
    me.move(game, action="resign")

    export = saved(visitor, tmp_path, lambda: visitor.press(label))
    visitor.page.get_by_text("Biên nhận của 1 ván").click()
    receipt = saved(visitor, tmp_path, lambda: visitor.follow(f"Nước {game['move_count']}"))
    assert verify.main([export, "--receipt", receipt]) == 0
    assert f"Game {game['id']}: Your receipt is the history" in capsys.readouterr().out

    refusal = json.dumps({"code": "rate_limited", "detail": "Quá nhiều lần tải."})
    visitor.page.route("**/export", lambda route: route.fulfill(status=429, body=refusal))
    visitor.press(label)
    visitor.sees("Quá nhiều lần tải.")
