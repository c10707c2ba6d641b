"""`tienlen bot`, as a real process against a real service."""

import json
import shlex
import sys
from contextlib import contextmanager

from tests.harness.clients import PASSWORD, simple_move
from tests.harness.processes import Process, eventually
from tests.harness.services import TIENLEN, clean_environment
from tienlen_client import Client

FIRST_LEGAL = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    print(line, end="", file=open("heard", "a"), flush=True)
    if message["type"] == "turn":
        plays = message["game"]["you"]["legal_plays"]
        move = {"action": "play", "cards": plays[0]} if plays else {"action": "pass"}
        print(json.dumps(move), flush=True)
"""


@contextmanager
def running(service, account, folder, *arguments):
    settings = {"TIENLEN_TOKEN": account.token, "NO_PROXY": "127.0.0.1"}
    command = [*TIENLEN, "bot", service.url, *arguments]
    bot = Process(command, folder / "bot.log", clean_environment() | settings)
    try:
        yield bot
    finally:
        bot.stop()


def test_a_bot_keeps_to_its_limits_outlives_a_restart_and_climbs_the_ladder(
    start_service, tmp_path
):
    service = start_service()
    lan, robo, rival = (
        service.anonymous().sign_up(username=name, password=PASSWORD)
        for name in ("lan", "robo", "rival")
    )
    rival.post("/me/program")
    with running(service, robo, tmp_path, "easy") as bot:
        assert bot.popen.wait(60) == 1
        assert "robo is a person's account" in bot.output
    robo.post("/me/program")

    def invite(**terms):
        game = lan.post("/games", players=2, invite=["robo"], **terms)
        return lan.get(f"/games/{game['id']}?after_version={game['version']}&wait=30")

    player = f"exec:{shlex.join([sys.executable, '-c', FIRST_LEGAL])}"
    limits = ("--games", 1, "--stop-after", 1, "--from", "LAN")
    with running(service, robo, tmp_path, player, *limits) as bot:
        eventually(lambda: "Playing as" in bot.output)
        unasked = rival.post("/games", players=2, invite=["robo"])
        eventually(lambda: f"{unasked['id']}: declined: its host" in bot.output)
        for terms in ({"stake": 1}, {"clock": {"turn_seconds": 86_400}}):
            assert invite(**terms)["seats"][1]["invitation_declined"]
        game = invite(clock={"turn_seconds": 600})
        assert game["status"] == "active"
        assert invite()["seats"][1]["invitation_declined"]

        eventually(lambda: lan.look(game)["turn"] == 0)
        service.restart()
        lan.move(game, **simple_move(lan.look(game)))
        game = lan.play_out(game)
        assert bot.popen.wait(60) == 0, bot.output
    heard = [json.loads(line) for line in (tmp_path / "heard").read_text().splitlines()]
    assert {message["game"]["id"] for message in heard} == {game["id"]}
    assert (heard[-1]["type"], len(heard[-1]["moves"])) == ("result", game["move_count"])
    assert {move["by"] for move in heard[-1]["moves"]} == {"player"}

    seeking = ("easy", "--seek", "easy", "--players", 2, "--stop-after", 2)
    with running(service, robo, tmp_path, *seeking) as bot:
        assert bot.popen.wait(120) == 0, bot.output
    eventually(lambda: [r["rated_games"] for r in lan.all("/leaderboard?programs=true")] == [2, 2])
    with Client(service.url, robo.token) as client:
        assert len(list(client.stream_records(mine=True, after=game["id"]))) == 2

    # The rival's declined table is still open, which must not keep it from seeking.
    seeking = ("easy", "--seek", "programs", "--players", 2)
    with (
        running(service, rival, tmp_path, *seeking),
        running(service, robo, tmp_path, *seeking, "--stop-after", 1) as bot,
    ):
        assert bot.popen.wait(120) == 0, bot.output
    (met,) = rival.all("/games?mine=true&status=finished")
    assert {seat["player"]["username"] for seat in met["seats"]} == {"robo", "rival"}
