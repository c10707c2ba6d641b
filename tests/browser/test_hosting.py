"""The steps of docs/hosting.md, through a real Caddy."""

import shutil

import httpx
import pytest

from tests.browser.visitors import PHONE, changed, my_turn
from tests.harness.clients import Client
from tests.harness.host import Host
from tests.harness.processes import eventually

pytestmark = pytest.mark.browser


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    yield host
    host.stop()


def client_once_ready(host):
    def ready():
        try:
            client = Client(host.url, transport=httpx.HTTPTransport(verify=host.trusting_caddy()))
            answer = client.http.get(f"{host.url}/readyz")
        except (OSError, httpx.TransportError):
            return None
        up = answer.is_success and answer.json()["sweep_age_seconds"] is not None
        return client if up and not answer.json()["unserved_queues"] else None

    return eventually(ready, "the service to answer through Caddy", seconds=180)


def test_a_game_outlives_the_loss_of_the_data_folder(host, new_visitor):
    host.follow("Start")
    me = client_once_ready(host)
    units = sorted((host.root / "etc/systemd/system").iterdir())
    assert host.root.name not in host.run("systemd-analyze", "verify", *units)

    visitor = new_visitor(host, PHONE, ignore_https_errors=True)
    headers = visitor.page.goto("/").headers
    assert headers["strict-transport-security"] == "max-age=31536000"
    protocol = "performance.getEntriesByType('navigation')[0].nextHopProtocol"
    assert visitor.page.evaluate(protocol) == "h2"
    visitor.press("Play now against bots")
    game = visitor.game_here()
    # Over https Django wants the Origin that a page's own calls carry.
    visitor.page.context.set_extra_http_headers({"Origin": host.url})
    me.use(visitor.post("/tokens", name="tests")["token"])
    while (game := my_turn(me, game))["status"] == "active":
        visitor.move(game)
        changed(me, game)
    visitor.sees("Verified: the shuffle")
    account, record = me.get("/me"), me.get(f"/games/{game['id']}/record")

    report = host.follow("Start", block=1)
    assert "ok     Backup: The last was made" in report
    assert report.count("A worker serves it") == 4

    visitor.page.goto("about:blank")
    host.units["tienlen.service"].kill()
    shutil.rmtree(host.root / "var/lib/tienlen")
    host.follow("Start")
    client_once_ready(host)
    assert me.call("GET", "/me").status_code == 401

    host.follow("Restore")
    client_once_ready(host)
    restored = visitor.page.context.request.get("/api/v1/me").json()
    assert restored.pop("next_commitment") != account.pop("next_commitment")
    assert restored == account
    assert me.get(f"/games/{game['id']}/record") == record
    visitor.open_game(game)
    visitor.sees("Verified: the shuffle")
    assert me.play_out(me.post("/games", players=2, bots=["easy"]))["result"]

    # A caller's own header does not get it a new allowance of guesses.
    guess = {"username": "x", "password": "y"}
    stranger, statuses = client_once_ready(host), []
    for n in range(11):
        stranger.http.headers["X-Forwarded-For"] = f"192.0.2.{n}"
        statuses.append(stranger.call("POST", "/tokens", guess).status_code)
    assert statuses == [401] * 10 + [429]
