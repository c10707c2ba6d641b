"""A release's `tienlen verify` checks today's games, or says that they are too new for it."""

import json

import pytest

from games.engine.rules import DEFAULTS
from tests.harness.clients import play_together, seat_players
from tests.harness.services import Service
from tests.releases import kept
from tienlen_service.cli import verify

pytestmark = pytest.mark.install

CUSTOMS = {
    "place_prices": [3, 1],
    "three_of_spades_win": 2,
    "three_of_spades_left": 1,
    "covers": ["frozen"],
    "instant_wins": ["one_colour"],
}


def released(release, folder):
    code = kept.check_out(kept.read_json(release, "release.json")["commit"], folder / "code")
    return Service(folder, **code)


def save_a_game(players, file, **terms):
    game = play_together(players, seat_players(players, stake=1, **terms))
    file.write_text(json.dumps(players[0].get(f"/games/{game['id']}/record")))


@pytest.mark.parametrize("release", kept.RELEASES)
def test_a_release_verifies_new_games_of_its_own_rule_sets(release, service, tmp_path):
    answers = kept.read_json(release, "sqlite.json.xz")["answers"]
    rulesets = {record["header"]["ruleset"] for record in kept.records_in(answers)}
    players = [service.guest() for _ in range(3)]
    for ruleset in rulesets:
        save_a_game(players, tmp_path / f"{ruleset}.json", ruleset=ruleset)

    verdicts = released(release, tmp_path).run("verify", *tmp_path.glob("*.json"))
    assert verdicts.returncode == 0, verdicts.stdout + verdicts.stderr
    assert verdicts.stdout.count(": valid.") == len(rulesets) >= 6


def test_the_first_release_calls_games_with_the_customs_newer_and_not_invalid(service, tmp_path):
    assert CUSTOMS.keys() >= DEFAULTS.keys()
    players = [service.guest() for _ in range(2)]
    save_a_game(players, tmp_path / "full.json", ruleset="southern_full")
    for name, value in CUSTOMS.items():
        save_a_game(players, tmp_path / f"{name}.json", ruleset="southern", options={name: value})

    files = [str(file) for file in tmp_path.glob("*.json")]
    verdicts = released("1.0.0", tmp_path).run("verify", *files)
    assert verdicts.returncode == 2, verdicts.stdout + verdicts.stderr
    assert verdicts.stdout.count("is newer than this version reads") == len(CUSTOMS) + 1
    assert verify.main(files) == 0
