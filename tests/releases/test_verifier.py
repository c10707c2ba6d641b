"""Players who still have a release's `tienlen verify` can check today's games with it."""

import json

import pytest

from tests.harness.clients import play_together, seat_players
from tests.harness.services import Service
from tests.releases import kept

pytestmark = pytest.mark.install


@pytest.mark.parametrize("release", kept.RELEASES)
def test_a_release_verifies_new_games_of_its_own_rule_sets(release, service, tmp_path):
    answers = kept.read_json(release, "sqlite.json.xz")["answers"]
    rulesets = {record["header"]["ruleset"] for record in kept.records_in(answers)}
    players = [service.guest() for _ in range(3)]
    for ruleset in rulesets:
        game = play_together(players, seat_players(players, ruleset=ruleset, stake=1))
        record = players[0].get(f"/games/{game['id']}/record")
        (tmp_path / f"{ruleset}.json").write_text(json.dumps(record))

    code = kept.check_out(kept.read_json(release, "release.json")["commit"], tmp_path / "code")
    verdicts = Service(tmp_path, **code).run("verify", *tmp_path.glob("*.json"))
    assert verdicts.returncode == 0, verdicts.stdout + verdicts.stderr
    assert verdicts.stdout.count(": valid.") == len(rulesets) >= 6
