import json
import random

from games.engine.snapshot import from_snapshot, to_snapshot
from tests.games.engine.positions import random_game


def test_every_state_survives_being_stored():
    rng = random.Random(4)
    for _ in range(60):
        for state in random_game(rng):
            loaded = from_snapshot(json.loads(json.dumps(to_snapshot(state))), state.rules)
            assert loaded == state
