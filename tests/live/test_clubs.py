from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.games.clubs.circles import Circle
from tests.harness.clients import play_together, seat_players
from tests.helpers import at


@pytest.mark.parametrize("how", ["removed", "left", "deleted"])
def test_a_former_members_stream_and_long_poll_stop(how, service):
    owner, player, watcher = (service.guest() for _ in range(3))
    club = Circle(owner, player, watcher)
    game = seat_players([owner, player], club=club.id)
    with ThreadPoolExecutor() as pool, watcher.stream(at(game, "/stream")) as stream:
        assert next(stream).name == "game"
        game = play_together([owner, player], game, moves=1)
        assert [next(stream).name, next(stream).name] == ["move", "game"]
        poll = pool.submit(
            watcher.call, "GET", at(game, f"?after_version={game['version']}&wait=30")
        )
        if how == "removed":
            club.remove(watcher)
        elif how == "left":
            watcher.post(f"{club.path}/leave")
        else:
            owner.ok("DELETE", club.path)
        play_together([owner, player], game, moves=1)
        assert list(stream) == []
        assert poll.result().status_code == 404
