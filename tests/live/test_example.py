import sys

from tests.harness.processes import Process, eventually
from tests.harness.services import ROOT, clean_environment


def test_the_example_plays_all_of_an_account_s_games_through_a_crash(start_service, tmp_path):
    service = start_service()
    me = service.guest()
    env = clean_environment() | {"TIENLEN_TOKEN": me.post("/tokens", scope="play")["token"]}
    games = [me.post("/games", bots=["easy"] * 3, ruleset=name) for name in ("classic", "street")]
    command = [sys.executable, ROOT / "examples/play_my_games.py", service.url]
    example = Process(command, tmp_path / "example.log", env | {"NO_PROXY": "127.0.0.1"})
    try:
        eventually(lambda: me.look(games[0])["move_count"] > 8)
        service.parts["serve"].kill()
        service.restart()
        games.append(me.post("/games", players=2, bots=["easy"]))
        eventually(lambda: f"{games[-1]['id']}: place" in example.output)
        eventually(lambda: all(me.look(game)["result"] for game in games))
    finally:
        example.stop()
    movers = {move["by"] for game in games for move in me.all(f"/games/{game['id']}/moves")}
    assert movers == {"player", "bot"}
