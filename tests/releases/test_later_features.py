"""What releases since 1.1.0 also stored: holidays, push, blocks, reviews, tournaments, the log."""

import json

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from tests.accounts.notices.push_service import P256, Device
from tests.harness.processes import eventually
from tests.releases import kept
from tests.releases.upgraded import assert_none, differences, upgraded

pytestmark = [pytest.mark.slow, pytest.mark.database]

RELEASES = [release for release in kept.RELEASES if release != "1.0.0"]


@pytest.fixture(scope="module", params=RELEASES)
def old(request, tmp_path_factory):
    """The whole service. Each test has games of its own in it, so that any order will do."""
    folder = tmp_path_factory.mktemp("release")
    with upgraded(request.param, folder, "serve", before_start=plug_in_devices) as running:
        yield running


def plug_in_devices(old):
    old.devices = {}
    for name, facts in old.kept["devices"].items():
        device = old.devices[name] = Device(facts["endpoint"], facts["server_key"])
        device.key = ec.derive_private_key(int(facts["key"], 16), P256)
        device.auth = bytes.fromhex(facts["auth"])
        old.push_service.devices[facts["endpoint"].removeprefix(old.push_service.origin)] = device


def save(old, name, data):
    (old.service.folder / name).write_bytes(data)
    return old.service.folder / name


def play_out(old, name):
    """Gives the final standings of a tournament whose record verifies."""
    path = f"/tournaments/{old.kept['tournaments'][name]['id']}"
    clients, viewer = {name: old.client(name) for name in old.kept["accounts"]}, old.client()
    commitment = viewer.get(path)["commitment"]
    standings = kept.play_tournament(viewer, clients, path)
    record = save(old, f"{name}.json", viewer.call("GET", f"{path}/record").content)
    old.run("verify", record, "--key", old.kept["key"], "--commitment", commitment)
    return standings


def test_waiting_pushes_reach_the_browsers_that_subscribed(old):
    for post in old.kept["posts"]:
        (message,) = eventually(lambda to=post["to"]: old.devices[to].messages, str(post))
        assert (message["type"], message["game"]) == (post["type"], post["game"])


def test_a_running_tournament_ends_as_it_did_under_the_release(old):
    name = "with a fee"
    assert_none(differences(old.kept["tournaments"][name]["ending"], play_out(old, name), name))
    assert "found nothing wrong" in old.run("audit")


def test_a_place_that_was_offered_too_soon_stays_with_its_holder(old):
    for name, withdrawn in (("with a place given up", True), ("with a place taken", False)):
        offer, standings = old.kept["tournaments"][name], play_out(old, name)
        holders = {row["player"]["username"]: row["withdrawn"] for row in standings}
        assert (holders[offer["player"]], offer["substitute"] in holders) == (withdrawn, False)
    assert "found nothing wrong" in old.run("audit")


def test_an_open_tournament_starts_and_pays_its_fees_out(old):
    tournament = old.kept["tournaments"]["open"]
    old.client(tournament["organiser"]).post(f"/tournaments/{tournament['id']}/start")
    assert sum(row["prize"] for row in play_out(old, "open")) == 3 * 5
    assert "found nothing wrong" in old.run("audit")


def test_a_block_and_a_suspension_still_hold(old):
    block = old.kept["block"]
    table = old.client(block["by"]).post("/games", players=2)
    refused = old.client(block["of"]).call("POST", f"/games/{table['id']}/join", {})
    assert (refused.status_code, refused.json()["code"]) == (403, "forbidden")
    assert old.client().use(old.kept["suspended_token"]).call("GET", "/me").status_code == 403
    assert old.kept["report"] in old.run("reports")


def test_a_holiday_can_be_ended_and_the_talk_goes_on(old):
    away = old.client(old.kept["away"])
    (game,) = away.all("/games?mine=true&status=active")
    assert game["seats"][0]["away_until"]
    assert away.ok("DELETE", "/me/holiday")["holiday"]["until"] is None
    assert away.look(game)["deadline"] < game["seats"][0]["away_until"]

    blocked = old.client(old.kept["block"]["of"])
    talk = f"/games/{blocked.all('/games?mine=true&status=active')[0]['id']}/messages"
    blocked.post(talk, text="Xin lỗi")
    assert [message["text"] for message in blocked.all(talk)][1:] == ["Đánh dở quá", "Xin lỗi"]


def test_a_waiting_review_is_made(old):
    for game, (me, _) in old.games("to_review"):
        path = f"/games/{game['id']}/review"
        eventually(lambda me=me, path=path: me.get(path)["status"] == "ready", path, seconds=600)
        assert len(me.get(path)["seats"]) == 2


def test_a_stored_review_yields_its_drills_and_counts_in_insights(old):
    game, players = old.games("reviewed")[0]
    review = players[0].get(f"/games/{game['id']}/review")
    for me, seat in zip(players, review["seats"], strict=True):

        def counted(me=me):
            return [row for row in me.get("/me/insights")["recent"] if row["game"] == game["id"]]

        eventually(counted, seconds=600)
        assert (counted()[0]["luck"], counted()[0]["loss"]) == (seat["deal"], seat["loss"])
        assert [drill["move"] for drill in me.all(f"/me/drills?game={game['id']}")] == [
            move["number"]
            for move in review["moves"]
            if move["seat"] == seat["seat"] and move["verdict"] in ("mistake", "blunder")
        ]


def test_a_receipt_fits_the_record_of_its_game_and_the_log_has_only_grown(old):
    game, players = old.games("live")[0]
    kept.resign_in_turn(players, game)
    record = save(old, "record.json", players[0].call("GET", f"/games/{game['id']}/record").content)
    receipt, key = save(old, "receipt.txt", game["receipt"].encode()), old.kept["key"]
    assert "Your receipt is" in old.run("verify", record, "--key", key, "--receipt", receipt)
    state = save(old, "seen.json", json.dumps(old.kept["watched"]).encode())
    watched = old.run("watch-log", old.service.url, "--state", state, "--key", key)
    assert "The log is sound." in watched
    assert {*old.kept["watched"]["games"], game["id"]} <= {*json.loads(state.read_text())["games"]}
