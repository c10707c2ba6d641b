"""How long a player waits for the page: in Chromium, on a slow mobile network, over HTTP/1.1."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Page

from benchmarks.measures import settle
from tests.harness.chromium import running_chromium
from tests.harness.services import serving

ROUNDS = 5
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
PLAY_NOW = ".welcome .primary"
HAND = ".hand button"
MY_PLAY = ".top-play .from-bottom"

# Runs in the page, so that Playwright's own delays are not measured. For each selector, it notes
# the first frame that has a match, counted from the last click or else from the navigation.
STOPWATCH = f"""
window.seen = {{}};
let [began, frames] = [0, 0];
addEventListener("click", () => ([began, frames] = [performance.now(), 0]), true);
(function everyFrame() {{
  frames++;
  for (const selector of {[PLAY_NOW, HAND, MY_PLAY]}) {{
    if (!document.querySelector(selector)) delete seen[selector];
    else seen[selector] ??= {{ began, ended: performance.now(), frames }};
  }}
  requestAnimationFrame(everyFrame);
}})();
"""
TRANSFERS = """({began, ended}) => performance.getEntries()
  .filter((entry) => entry.transferSize && entry.startTime >= began && entry.startTime < ended)
  .map((entry) => entry.transferSize)"""


class Wait(NamedTuple):
    seconds: float
    frames: int
    requests: int
    """Begun during the wait, and not answered from the cache. An open stream is not counted."""
    kilobytes: float


def wait_for(page: Page, selector: str) -> Wait:
    seen = page.wait_for_function("(s) => seen[s]", arg=selector, polling=100).json_value()
    # A request is listed only once it has ended.
    page.wait_for_timeout(1000)
    sizes = page.evaluate(TRANSFERS, seen)
    seconds = (seen["ended"] - seen["began"]) / 1000
    return Wait(seconds, seen["frames"], len(sizes), sum(sizes) / 1000)


def new_tab(profile: BrowserContext) -> Page:
    page = profile.new_page()
    page.add_init_script(STOPWATCH)
    devtools = profile.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", NETWORK)
    page.goto("/", wait_until="commit")
    return page


def play_a_card(page: Page) -> None:
    """Passes until some single card may be played."""
    play, pass_ = page.locator(".moves button").last, page.locator(".moves button").first
    while True:
        page.locator(".my-turn").wait_for()
        for card in page.locator(f"{HAND}:not(.shaded)").all():
            card.press("Space")
            if play.is_enabled():
                return play.click()
            card.press("Escape")
        with page.expect_response("**/moves"):
            pass_.click()
        page.wait_for_timeout(500)


def journey(profile: BrowserContext) -> Iterator[tuple[str, Wait]]:
    page = new_tab(profile)
    yield "first visit, until Play can be pressed", wait_for(page, PLAY_NOW)
    page.locator(PLAY_NOW).click()
    yield "from Play until the hand shows, as a new guest", wait_for(page, HAND)
    play_a_card(page)
    yield "from a tapped play until it is on the felt", wait_for(page, MY_PLAY)
    page.close()
    yield "later visit, signed in with a game under way", wait_for(new_tab(profile), PLAY_NOW)


def report(name: str, waits: list[Wait]) -> None:
    seconds = [wait.seconds for wait in waits]
    _, frames, requests, kilobytes = (median(column) for column in zip(*waits, strict=True))
    print(
        f"    {name}: {median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f}), "
        f"frame {frames:.0f}, {requests:.0f} requests, {kilobytes:.0f} KB"
    )


def main() -> None:
    print(f"  Medians of {ROUNDS} new profiles, at 150 ms a round trip and 1.6 Mbit/s")
    with serving(TIENLEN_BOT_DELAY="0.7") as service, running_chromium() as chromium:
        settle(service)
        for locale in ("en-GB", "vi-VN"):
            waits = defaultdict(list)
            for _ in range(ROUNDS):
                with chromium.new_context(
                    base_url=service.url, locale=locale, viewport={"width": 390, "height": 844}
                ) as profile:
                    for name, wait in journey(profile):
                        waits[name].append(wait)
            print(f"  {locale}")
            for name, measured in waits.items():
                report(name, measured)
