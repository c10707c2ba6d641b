"""Each kept database, upgraded: its accounts, games and notices."""

import json
from datetime import datetime

import pytest
import standardwebhooks

from tests.harness.clients import PASSWORD, play_together
from tests.harness.processes import eventually
from tests.releases import kept
from tests.releases.upgraded import assert_none, differences, upgraded

pytestmark = [pytest.mark.slow, pytest.mark.database]


@pytest.fixture(scope="module", params=kept.RELEASES)
def old(request, tmp_path_factory):
    """The whole service. Each test has games of its own in it, so that any order will do."""
    with upgraded(request.param, tmp_path_factory.mktemp("release"), "serve") as running:
        yield running


@pytest.mark.parametrize("release", kept.RELEASES)
def test_everything_reads_as_it_did(release, tmp_path):
    # The web server alone, so that no worker changes anything meanwhile.
    with upgraded(release, tmp_path, "web") as old:
        clients = {name: old.client(name) for name in ("", *old.kept["accounts"])}
        assert_none(
            difference
            for who, path, then in old.kept["answers"]
            for difference in differences(
                _after_breaks(then), kept.answer_to(clients[who], path), f"{who} {path}"
            )
        )
        assert "found nothing wrong" in old.run("audit")


def _after_breaks(answer):
    """A kept game or tournament, or a list of them, as the changelog of 2.0.0 says it now reads."""
    if isinstance(answer, list):
        return [_after_breaks(each) for each in answer]
    if answer.get("status") == "open" and "seats" in answer:
        # A webhook made these people present. Now that depends on when they last called.
        seats = [
            {k: v for k, v in seat.items() if (k, v) != ("present", True)}
            for seat in answer["seats"]
        ]
        return answer | {"seats": seats}
    if answer.get("offers"):
        # None of these places' holders was withdrawn yet, so the upgrade voids the offers.
        is_substitute = (answer["you"] or {}).get("state") == "accepted"
        return answer | {"offers": [], "you": None if is_substitute else answer["you"]}
    return answer


def test_names_sign_in_as_themselves(old):
    # Those of 1.0.0 look alike, which it allowed: Hòa and Hoà, Đức and Ðức.
    for name in list(old.kept["accounts"])[:5]:
        token = old.client().post("/tokens", username=name, password=PASSWORD)["token"]
        me = old.client().use(token).get("/me")
        assert (me["id"], me["username"]) == (old.kept["accounts"][name]["id"], name)
        assert old.client(name).ok("PATCH", "/me", {"language": "en"})["username"] == name


def test_each_rating_has_its_history_and_each_name_can_be_searched_for(old):
    rated = old.client().all("/leaderboard")
    assert rated
    for player in rated:
        steps = old.client().all(f"/players/{player['username']}/ratings")
        assert (len(steps), steps[0]["rating"]) == (player["rated_games"], player["rating"])
        assert player in old.client().all(f"/players?q={player['username']}")


def test_sessions_and_tokens_allow_what_they_did(old):
    browser, session = old.client(), old.kept["session"]
    browser.http.headers["Cookie"] = f"sessionid={session['cookie']}"
    assert browser.get("/me")["id"] == session["id"]
    reader = old.client().use(old.kept["read_token"])
    assert reader.get("/me")["id"] == session["id"]
    assert reader.call("POST", "/games", {}).status_code == 403
    assert old.client().use(old.kept["revoked_token"]).call("GET", "/me").status_code == 401


def test_a_repeated_request_does_nothing_again(old):
    for sent in old.kept["keys"]:
        answer = old.client(sent["by"]).call("POST", sent["path"], sent["body"], sent["key"])
        assert (answer.status_code, answer.headers.get("Idempotent-Replayed")) == (201, "true")
        assert answer.json()["id"] == sent["made"]


def test_waiting_mails_arrive_with_links_that_work(old):
    uses = {
        "/confirm-email": ("/email-confirmations", {}),
        "/reset-password": ("/password-resets/confirm", {"password": f"{PASSWORD} sáu"}),
    }
    for address, path in old.kept["mails"]:
        link = eventually(lambda to=address, path=path: old.mailbox.link(to, path), path)
        if path in uses:
            route, more = uses[path]
            old.client().post(route, token=link.partition("token=")[2], **more)


def test_waiting_webhooks_arrive_signed_with_their_secrets(old):
    def about(game):
        return [request for request in old.receiver.requests if game.encode() in request[1]]

    for post in old.kept["posts"]:
        headers, body = eventually(lambda game=post["game"]: about(game), str(post))[0]
        notice = standardwebhooks.Webhook(old.kept["secrets"][post["to"]]).verify(body, headers)
        assert (notice["type"], notice["game"]) == (post["type"], post["game"])


def test_live_games_end_as_they_did_under_the_release(old):
    for game, players in old.games("live"):
        # The downtime is given back, so that nobody's turn has run out.
        eventually(lambda game=game, me=players[0]: _deadline(me.look(game)) > old.began_at)
        ending = kept.ending_of(players, game)
        assert_none(differences(game["ending"], ending, game["id"]))
        if game["id"] == old.kept["game_with_orders"]:
            assert {m["action"] for m in ending["moves"] if m["by"] == "order"} == {"play", "pass"}
        _assert_verified(players[0], game)
    assert "found nothing wrong" in old.run("audit")


def test_a_waiting_bot_takes_its_turn(old):
    for game, (me,) in old.games("against_bot"):
        _assert_verified(me, me.play_out(game))


def test_open_tables_fill_and_deal_from_the_seed_that_they_promised(old):
    for table, players in old.games("open"):
        game = promised = players[0].look(table)
        while game["status"] == "open":
            players.append(old.service.guest())
            game = players[-1].post(
                f"/games/{game['id']}/join", invite_code=promised["invite_code"]
            )
        assert game["commitment"] == promised["commitment"]
        _finish_early(players, game)
    assert "found nothing wrong" in old.run("audit")


def test_finished_games_are_rematched_under_their_own_rules(old):
    finished = [(players[0].look(game), players) for game, players in old.games("finished")]
    # One for each set of rules, with bots or without.
    kinds = {(str(game["rules"]), len(players) == 1): (game, players) for game, players in finished}
    for first, players in kinds.values():
        for player in players:
            second = player.post(f"/games/{first['id']}/rematch")
        assert (second["previous"], second["series"]) == (first["id"], first["series"])
        assert_none(differences(first["rules"], second["rules"], first["id"]))
        if len(players) == 1:
            _assert_verified(players[0], players[0].play_out(second))
        else:
            _finish_early(players, second)
    assert "found nothing wrong" in old.run("audit")


def test_kept_records_verify_offline(old, tmp_path):
    records = kept.records_in(old.kept["answers"])
    assert len(records) > 6
    for number, record in enumerate(records):
        (tmp_path / f"{number}.json").write_text(json.dumps(record))
    assert old.run("verify", *tmp_path.iterdir()).count(": valid.") == len(records)


def _deadline(game):
    return datetime.fromisoformat(game["deadline"])


def _finish_early(players, game):
    play_together(players, game, moves=3)
    _assert_verified(players[0], kept.resign_in_turn(players, game))


def _assert_verified(player, game):
    verdict = player.post("/verify", **player.get(f"/games/{game['id']}/record"))
    assert verdict["valid"], verdict
