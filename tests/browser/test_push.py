"""The installable app, and notices pushed to it."""

import pytest
from playwright.sync_api import expect

from tests.accounts.notices.push_service import PushService
from tests.browser.pushes import Phone, telling_the_service
from tests.browser.visitors import PHONE, fresh_name
from tests.harness.clients import PASSWORD
from tests.helpers import at
from tests.receiver import receiving

pytestmark = pytest.mark.browser

DAY = {"turn_seconds": 86400}
# `over` is set once the page has read the edition, and has acted on it.
NEXT_EDITION_CHECK = """() => {
    const check = {over: false}, { json } = Response.prototype;
    Response.prototype.json = async function () {
        const read = await json.call(this);
        if (this.url.endsWith("/edition.json")) setTimeout(() => (check.over = true));
        return read;
    };
    return check;
}"""


@pytest.fixture
def phone(new_visitor, service):
    with receiving(kind=PushService) as push_service:
        yield Phone(new_visitor(service, PHONE), push_service)


def turn_on(visitor):
    visitor.open("/account/settings")
    visitor.press("Notify me")
    visitor.sees("This device is notified")


def come_back(visitor):
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_chromium_finds_it_installable(visitor):
    visitor.open("/")
    devtools = visitor.page.context.new_cdp_session(visitor.page)

    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]

    assert devtools.send("Page.getAppManifest")["errors"] == []
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    sizes = visitor.page.evaluate("""async () => {
        const { icons } = await (await fetch("/manifest.webmanifest")).json();
        return Promise.all(icons.map(async ({ src, sizes }) => {
          const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
          return [sizes, `${width}x${height}`];
        }));
    }""")
    assert {(stated, real) for stated, real in sizes} == {("192x192",) * 2, ("512x512",) * 2}


def test_a_notification_opens_its_game_and_is_silent_if_that_is_on_screen(phone, service):
    visitor, host = phone.visitor, service.guest()
    me = visitor.become_guest()
    turn_on(visitor)
    game = host.post("/games", players=2, invite=[me.get("/me")["username"]], clock=DAY)
    url = f"/play/{game['id']}"

    invitation = phone.receive("invited")
    (shown,) = phone.notifications()
    assert (shown["title"], shown["url"]) == (f"{host.username} invites you to a game", url)
    phone.tap(url)
    visitor.press("Take a seat")
    expect(visitor.page.locator(".hand")).to_be_visible()

    # Reached by a link this time, with no load.
    visitor.open("/")
    with telling_the_service(visitor, on_screen=url):
        visitor.page.locator(f'main a[href="{url}"]').first.click()
    # One that was already on its way.
    assert phone.deliver(invitation) is True

    with telling_the_service(visitor, on_screen=""):
        visitor.page.go_back()
    assert phone.deliver(invitation) is False
    host.move(host.look(game), action="resign")
    phone.receive("game_finished")
    assert [shown["url"] for shown in phone.notifications()] == [url]
    visitor.page.locator(f'main a[href="{url}"]').first.click()
    phone.until(lambda: not phone.notifications())


def test_it_offers_only_at_a_slow_table_and_takes_no_for_an_answer(phone, service):
    visitor, offer = phone.visitor, phone.visitor.page.locator(".push-offer")
    me = visitor.become_guest()
    visitor.open_game(me.post("/games"))
    expect(offer).to_have_count(0)

    game = service.guest().post(at(me.post("/games", players=2, clock=DAY), "/join"))
    if game["turn"] == 0:
        me.move(game)
    visitor.open_game(game)
    visitor.press("No thanks")
    expect(visitor.button("Play")).to_be_visible()

    visitor.open_game(me.post("/games", clock=DAY))
    expect(offer).to_have_count(0)
    assert phone.device is None


def test_notices_are_worded_as_the_page_that_asked_for_them(phone, service):
    visitor = phone.visitor
    phone.devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Bangkok"})
    me = visitor.become_guest()
    visitor.open_game(me.post("/games", clock=DAY))
    visitor.press("Tiếng Việt")
    visitor.press("Báo cho tôi")
    visitor.sees("Đã bật thông báo.")

    service.guest().post("/games", invite=[me.get("/me")["username"]], clock=DAY)

    phone.receive("invited")
    (shown,) = phone.notifications()
    assert "mời bạn chơi" in shown["title"]
    assert "(Asia/Bangkok)" in shown["body"]


def test_a_lapsed_subscription_is_renewed_and_signing_out_ends_it(phone):
    visitor = phone.visitor
    me = visitor.become_guest()
    turn_on(visitor)
    lapsed = phone.device
    # With no page open, which might begin to renew it and be cut short.
    visitor.page.goto("/edition.json")
    visitor.page.evaluate("localStorage.removeItem('stand-in')")

    visitor.open("/account")
    phone.until(lambda: phone.device is not lapsed)
    renewed = [phone.device.subscription["endpoint"]]
    phone.until(lambda: [each["endpoint"] for each in me.all("/me/push")] == renewed)

    visitor.press("Sign out")
    visitor.press("Sign out")
    phone.until(lambda: phone.device not in phone.push_service.devices.values())


def test_the_worker_registers_a_subscription_that_the_browser_replaces(phone):
    me = phone.visitor.become_guest()
    turn_on(phone.visitor)
    phone.replace_subscription()
    assert me.all("/me/push")[0]["endpoint"] == phone.device.subscription["endpoint"]


def test_settings_turn_it_off_and_remove_another_device(phone):
    visitor = phone.visitor
    me = visitor.become_guest()
    me.post("/me/push", **phone.push_service.new_device("").subscription)
    turn_on(visitor)

    visitor.press("Remove")
    expect(visitor.button("Remove")).to_have_count(0)
    visitor.press("Turn notifications off")

    expect(visitor.button("Notify me")).to_be_visible()
    assert me.all("/me/push") == []


def test_an_open_page_is_loaded_anew_after_an_upgrade_but_loses_nothing_typed(visitor):
    page = visitor.page
    visitor.open("/sign-in")
    page.evaluate("window.old = true")
    visitor.enter("Username", "half a na")
    page.route("**/edition.json", lambda route: route.fulfill(json="newer"))

    check = page.evaluate_handle(NEXT_EDITION_CHECK)
    come_back(visitor)
    page.wait_for_function("(check) => check.over", arg=check)
    visitor.enter("Username", "")
    assert page.evaluate("window.old")

    with page.expect_event("load"):
        come_back(visitor)
    assert not page.evaluate("window.old")
    assert page.evaluate("caches.keys()") == []


def test_a_webhook_is_tested_and_given_its_types(visitor):
    me = visitor.become_guest()
    with receiving() as receiver:
        hook = me.post("/me/webhooks", url=receiver.url)
        visitor.open("/account/programs")
        visitor.press("Send a test")
        visitor.sees("The test arrived.")
        assert receiver.types == ["test"]

    visitor.press("Notices")
    boxes = visitor.page.locator("dialog [type=checkbox]")
    assert sorted(box.get_attribute("name") for box in boxes.all()) == sorted(hook["types"])
    for box in boxes.all():
        box.set_checked(box.get_attribute("name") == "your_turn")
    visitor.press("Save")

    expect(visitor.page.locator("dialog")).to_have_count(0)
    assert me.get(f"/me/webhooks/{hook['id']}")["types"] == ["your_turn"]


def test_signing_up_takes_the_device_s_time_zone_and_the_settings_change_it(visitor):
    devtools = visitor.page.context.new_cdp_session(visitor.page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Bangkok"})
    visitor.open("/sign-up?next=/account/settings")
    visitor.enter("Username", fresh_name())
    visitor.enter("New password", PASSWORD)
    visitor.press("Sign up")
    zone = visitor.page.get_by_label("Time zone")
    expect(zone).to_have_value("Asia/Bangkok")

    zone.select_option("Europe/Paris")
    visitor.press("Save")

    visitor.sees("Saved.")
    assert visitor.client().get("/me")["time_zone"] == "Europe/Paris"
