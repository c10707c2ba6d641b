"""Games played over HTTP against the real Celery worker."""

import pytest

from games.engine.rulesets import RULESETS
from tests.harness.processes import eventually


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_guest_plays_bots_to_the_end_and_is_paid_as_the_record_says(service, ruleset):
    me = service.guest()
    game = me.play_out(
        me.post("/games", ruleset=ruleset, stake=2, bots=["easy", "expert", "master"])
    )

    record = me.get(f"/games/{game['id']}/record")
    assert me.post("/verify", **record) == {"valid": True, "problems": []}
    assert me.all(f"/games/{game['id']}/moves") == record["moves"]
    won = sum(p["amount"] * ((p["to"] == 0) - (p["from"] == 0)) for p in game["result"]["payments"])
    account = me.get("/me")
    assert (account["balance"], account["held"]) == (1000 + won, 0)


@pytest.mark.slow
def test_the_worker_moves_for_a_seat_that_is_out_of_time_and_then_resigns_it(service):
    me = service.guest()
    game = me.post("/games", players=2, bots=["easy"], clock={"turn_seconds": 2, "missed_turns": 2})

    eventually(lambda: me.look(game)["status"] == "finished")

    mine = [move for move in me.all(f"/games/{game['id']}/moves") if move["seat"] == 0]
    assert [move["by"] for move in mine] == ["timeout", "timeout"]
    assert mine[-1]["action"] == "resign"
