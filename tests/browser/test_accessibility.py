"""axe-core looks at every screen, and none scrolls sideways."""

import pytest

from tests.browser.visitors import DESKTOP, PHONE, SLOW, duel, fresh_name
from tests.harness.clients import PASSWORD, play_together, seat_players
from tests.harness.services import ROOT

pytestmark = pytest.mark.browser

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))
"""


@pytest.mark.parametrize(
    ("viewport", "locale", "rules"), [(DESKTOP, "en-GB", "Rules"), (PHONE, "vi-VN", "Luật")]
)
def test_no_screen_has_a_serious_violation(new_visitor, service, viewport, locale, rules):
    assert AXE.exists(), "Run `npm ci` first."
    visitor = new_visitor(service, viewport, locale)
    page, found = visitor.page, []

    def inspect(path=None, once_there="h1"):
        if path:
            visitor.open(path)
        page.locator(once_there).first.wait_for()
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        found.extend(f"{page.url} {violation}" for violation in page.evaluate(SERIOUS))
        if page.evaluate("document.documentElement.scrollWidth") > viewport["width"]:
            found.append(f"{page.url} scrolls sideways")

    for path in ("/sign-in", "/sign-up", "/forgot-password"):
        inspect(path)
    for mailed in ("/reset-password", "/confirm-email", "/undo-email"):
        inspect(mailed)
    me = visitor.become(fresh_name("Nguyễn Thị Phương Thảo"))
    other = service.anonymous().sign_up(username=fresh_name(), password=PASSWORD)
    players = [me, other, service.guest(), service.guest()]
    finished = play_together(
        players, seat_players(players, ruleset="southern", stake=1, clock=SLOW)
    )
    playing = me.move(duel(me, other, ruleset="street"))
    waiting = me.post("/games", private=True, stake=1, bots=["easy"], invite=[other.username])

    inspect("/", ".games .badge")
    visitor.open("/new")
    page.locator("summary").click()
    inspect()
    inspect(f"/play/{waiting['id']}")
    inspect(f"/play/{playing['id']}", ".top-play .card")
    other.move(playing)
    inspect(once_there=".my-turn")
    visitor.press(rules)
    inspect(once_there="dialog")
    inspect(f"/play/{finished['id']}", ".verdict.gain")
    for path in ("/account", "/account/settings", "/account/programs", "/account/games"):
        inspect(path)
    inspect("/inbox", ".inbox li")
    inspect("/leaderboard")
    inspect(f"/replay/{finished['id']}")

    assert found == []
