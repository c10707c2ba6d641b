import json
from uuid import UUID

from games.backups.services.seeds import renew_unused
from games.models import Game
from games.proof.tournaments import seating
from games.proof.tournaments.seeds import Seeds
from games.tournaments.services import dealing, rounds, seeds
from tests.games.tournaments.test_records import changed, flaw_in, leaves, nudged


def dealt_by(seed, record):
    """The round, table and number of each game that this seed dealt."""
    keyed, used = Seeds(seed, record), {game["server_seed"] for game in record["games"]}
    places = [(round, table, game) for round in (1, 2) for table in (1, 2) for game in (1, 2)]
    return [place for place in places if keyed.of_game(*place).hex() in used]


def test_one_that_has_not_started_only_changes_its_commitment(league):
    cup = league()
    before = cup.get()["commitment"]
    renew_unused()
    assert cup.get()["commitment"] != before
    assert cup.get()["renewals"] == []


def test_a_new_seed_holds_from_each_tables_next_game(league, lan, minh, hoa, outsider, verify):
    cup = league(lan, minh, hoa, outsider, games_per_round=2).start()
    first = next(game for game in cup.in_play if game["tournament"]["table"] == 1)
    cup.seated(first)[0].move(first, action="resign")
    cup.worker.sweep()

    renew_unused()

    shown = cup.get()
    (renewal,) = shown["renewals"]
    assert (renewal["round"], renewal["from_games"], "seed" in renewal) == (1, [3, 2], False)
    record = json.loads(cup.finish().record())
    assert dealt_by(record["seed"], record) == [(1, 1, 1), (1, 1, 2), (1, 2, 1)]
    assert len(dealt_by(record["renewals"][0]["seed"], record)) == 5
    for commitment in (shown["commitment"], renewal["commitment"]):
        status, said = verify(cup.record(), "--commitment", commitment)
        assert (status, "renewed, from round 1: game 2 at table 2." in said) == (0, True)
    for path in leaves(record["renewals"], ("renewals",)):
        assert flaw_in(changed(record, path, nudged)).code != "seal", path
    for wrong in ([], [record["renewals"][0] | {"from_games": [3]}]):
        flaw_in(record | {"renewals": wrong})
    flaw_in(record | {"format": "tienlen-tournament/1"})


def test_a_task_under_way_uses_no_seed_that_has_been_renewed(
    league, lan, minh, verify, monkeypatch
):
    cup = league(lan, minh)
    cup.organiser.post(f"{cup.path}/start")
    for module, step in [(seating, "draw"), (dealing, "attend_tables")]:
        with monkeypatch.context() as patch:
            real = getattr(module, step)
            patch.setattr(module, step, lambda *args, real=real: seeds.renew() or real(*args))
            rounds.run(tournament_id=UUID(cup.id))
        assert not Game.objects.exists()
    cup.worker.run()
    record = json.loads(cup.finish().record())
    assert [renewal["from_games"] for renewal in record["renewals"]] == [[], [1]]
    assert dealt_by(record["renewals"][1]["seed"], record) == [(1, 1, 1), (2, 1, 1)]
    assert "The seed was renewed, from the draw of round 1." in verify(cup.record())[1]
