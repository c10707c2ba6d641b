import re

import pytest
from playwright.sync_api import expect

from tests.harness.clients import PASSWORD

pytestmark = pytest.mark.browser

NARROW = {"width": 320, "height": 640}


def test_an_operator_invites_an_organiser_and_her_family(new_visitor, start_service):
    service = start_service(TIENLEN_SIGNUP="invite")
    host, cousin, aunt = [new_visitor(service, NARROW, locale=code) for code in ("en", "vi", "en")]
    host.open("/leaderboard")
    host.sees("To play here, sign in or use an invitation.")
    host.enter("Invitation link or code", "a guess")
    host.press("Come in as a guest")
    host.sees("This invitation is wrong")
    host.open(re.search(r"/sign-up\S+", service.run("invite").stderr)[0])
    host.enter("Username", "Lan")
    host.enter("New password", PASSWORD)
    host.press("Sign up")
    expect(host.page).to_have_url(f"{service.url}/")
    organiser = host.client()
    club = organiser.post("/clubs", name="Nhà họ Trần")

    table = organiser.post("/games", club=club["id"])
    cousin.open(f"/play/{table['id']}?invite_code={table['invite_code']}")
    cousin.sees("hãy xin liên kết của câu lạc bộ")
    cousin.enter("Liên kết hoặc mã mời", club["invite_url"])
    cousin.press("Vào với tư cách khách")
    assert cousin.game_here()["id"] == table["id"]

    app = organiser.post("/me/apps", name="Sổ điểm")
    asked = service.anonymous().http.post(
        f"{service.url}/oauth/device", data={"client_id": app["client_id"], "scope": "read"}
    )
    aunt.open(f"/device?user_code={asked.json()['user_code']}")
    expect(aunt.page.locator("main")).not_to_contain_text("Lan")
    aunt.enter("Invitation link or code", club["invite_code"])
    aunt.press("Come in as a guest")
    aunt.press("Allow")
    aunt.sees("The app is connected")

    aunt.page.context.clear_cookies()
    aunt.open(club["invite_url"])
    aunt.press("Join and take a seat")
    aunt.game_here()
    assert len(organiser.all(f"/clubs/{club['id']}/members")) == 4
