import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from tests.harness.processes import Process, eventually
from tests.harness.services import ROOT, clean_environment

pytestmark = pytest.mark.slow


def test_the_example_bot_plays_a_tournament_that_starts_by_itself(service, tmp_path):
    entrants = [service.guest() for _ in range(2)]
    command = [sys.executable, ROOT / "examples/play_my_games.py", service.url]
    with ExitStack() as stack:
        for entrant in entrants:
            env = clean_environment() | {"TIENLEN_TOKEN": entrant.token, "NO_PROXY": "127.0.0.1"}
            stack.callback(Process(command, tmp_path / f"{entrant.id}.log", env).stop)
        organiser = service.guest()
        made = organiser.post(
            "/tournaments",
            name="Tết",
            terms={"players": 3, "options": {"instant_wins": []}},
            rounds=2,
            bot="easy",
            private=True,
            starts_at=(datetime.now(UTC) + timedelta(seconds=3)).isoformat(),
        )
        path = f"/tournaments/{made['id']}"
        for entrant in entrants:
            entrant.post(f"{path}/join", invite_code=made["invite_code"])
        eventually(lambda: organiser.get(path)["status"] == "finished")
    games = organiser.get(f"{path}/record")["games"]
    assert [{move["by"] for move in game["moves"]} for game in games] == [{"player", "bot"}] * 2
