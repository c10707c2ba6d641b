from tests.accounts.oauth.flows import SITE, error_of
from tests.helpers import refused, together


def test_the_terminal_signs_in_with_no_registration(app, browser, new_client):
    app.id = "tienlen-play"
    device = app.post("device", scope="play").json()
    assert device["verification_uri"] == f"{SITE}/device"
    assert error_of(app.poll(device["device_code"])) == "authorization_pending"

    typed = f" {device['user_code'].lower().replace('-', ' ').replace('w', 'ư')} "
    shown = browser.get(f"/consent?user_code={typed}")
    assert (shown["app"]["client_id"], shown["owner"]) == ("tienlen-play", None)
    assert shown["user_code"] == device["user_code"]
    browser.post("/consent", user_code=typed, allow=True, max_hold=None)

    answers = together(*[lambda: app.poll(device["device_code"])] * 3)
    (answer,) = [answer.json() for answer in answers if answer.status_code == 200]
    token = new_client().use(answer["access_token"]).get("/tokens/current")
    assert (token["scope"], token["max_hold"]) == ("play", None)
    assert error_of(app.poll(device["device_code"])) == "invalid_grant"


def test_the_first_answer_stands_and_a_code_expires(time, app, browser):
    declined, late = app.post("device").json(), app.post("device").json()
    browser.post("/consent", user_code=declined["user_code"], allow=False)
    assert error_of(app.poll(declined["device_code"])) == "access_denied"
    again = browser.call("POST", "/consent", {"user_code": declined["user_code"], "allow": True})
    assert refused(again) == (404, "not_found")

    time.jump(seconds=late["expires_in"])
    too_late = browser.call("POST", "/consent", {"user_code": late["user_code"], "allow": True})
    assert refused(too_late) == (404, "not_found")
    assert error_of(app.poll(late["device_code"])) == "expired_token"


def test_only_the_device_code_itself_gives_the_token(app, browser):
    assert error_of(app.post("device", scope="account")) == "invalid_scope"
    device = app.post("device").json()
    browser.post("/consent", user_code=device["user_code"], allow=True)
    secret = device["device_code"]
    for guess in (secret[:-1], secret.swapcase(), device["user_code"]):
        assert error_of(app.poll(guess)) == "invalid_grant"
    assert error_of(app.poll(secret, client_id="tienlen-play")) == "invalid_grant"
    assert error_of(app.exchange(secret)) == "invalid_grant"
    assert app.poll(secret).json()["scope"] == "read"


def test_guessing_user_codes_and_polling_fast_are_slowed(app, browser, new_client, settings):
    settings.TIENLEN_THROTTLE = True
    device = app.post("device").json()
    polls = [error_of(app.poll(device["device_code"])) for _ in range(2)]
    assert polls == ["authorization_pending", "slow_down"]

    right = f"/consent?user_code={device['user_code']}"
    for _ in range(5):
        browser.get(right)
        assert refused(browser.call("GET", "/consent?user_code=AAAA-AAAA")) == (404, "not_found")
        guess = browser.call("POST", "/consent", {"user_code": "AAAA-AAAA", "allow": True})
        assert refused(guess) == (404, "not_found")
    assert refused(browser.call("GET", right)) == (429, "throttled")
    new_client("192.0.2.7").get(right)
