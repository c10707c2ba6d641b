"""Who plays each round: late entries, short tables, byes, and a leave taken back."""

import json
from collections import Counter

import pytest

from games.proof.tournaments import seating
from games.proof.tournaments.standings import Score
from games.proof.tournaments.verify import check_summary, payments_of, verify_tournament
from games.services import audit
from games.tournaments.models import Entry, Tournament
from tests.games.tournaments.test_records import changed, flaw_in, leaves, nudged
from tests.helpers import refused


def refusal(player, cup):
    return player.call("POST", f"{cup.path}/join", {}).json()["code"]


def test_a_late_entry_and_byes_are_played_and_proved(league, lan, minh, hoa, outsider, verify):
    cup = league(lan, minh, rounds=4, late_entry=True, bot=None).start()
    cup.end_games(winner=lan)
    entered = cup.join(hoa)
    assert (entered["you"]["state"], entered["pot"], hoa.get("/me")["held"]) == ("waiting", 30, 10)
    assert ([*cup.standings], list(audit.faults())) == (["lan", "minh"], [])
    cup.end_games(winner=lan)
    assert cup.standings["hoa"]["stakes"] == cup.standings["minh"]["stakes"] == -2
    assert refusal(outsider, cup) == "not_open"
    (game,) = cup.in_play
    (resting,) = {lan, minh} - {*cup.seated(game)}
    assert [player.get(cup.path)["you"]["bye"] for player in (resting, hoa)] == [True, False]

    cup.finish(winner=hoa)
    assert {bye["entry"] for bye in cup.get()["byes"]} == {1, 2}
    assert sum(player.get("/me")["balance"] for player in (lan, minh, hoa)) == 3000
    record = json.loads(cup.record())
    assert payments_of(check_summary(record), hoa.id)["entry_fee"] == -10
    status, said = verify(cup.record())
    assert (status, "hoa came in late as entry 3, and paid 10" in said) == (0, True)
    assert verify(hoa.call("GET", "/me/export").content)[0] == 0
    for path in [("terms", "late_entry"), *leaves(record["rounds"], ("rounds",))]:
        if {"late_entry", "bye", "changes"} & {*path}:
            assert flaw_in(changed(record, path, nudged)).code != "seal", path
    flaw_in(changed(record, ["rounds", 1, "changes", 0, "player_id"], lambda _: lan.id))
    Tournament.objects.update(byes={})
    Entry.objects.filter(late=True).update(entrant=outsider.id)
    assert all(fault in " ".join(audit.faults()) for fault in (".bye", "its late entries"))


def test_a_latecomer_who_never_plays_pays_nothing(league, organiser, lan, minh, hoa):
    assert refusal(hoa, league(lan, minh).start()) == "not_open"
    assert refusal(hoa, league(lan, minh, late_entry=True, max_players=2).start()) == "not_open"
    free, cup = [league(lan, minh, late_entry=True, entry_fee=fee).start() for fee in (0, 10)]
    cup.join(hoa)
    assert hoa.post(f"{cup.path}/leave")["pot"] == 20
    cup.join(hoa)
    for player in (lan, minh):
        player.post(f"{cup.path}/leave")
    free.join(hoa)
    organiser.post(f"{free.path}/cancel")
    assert "hoa" not in cup.finish().standings
    assert (hoa.get("/me")["balance"], hoa.get("/me")["held"]) == (1000, 0)


def test_five_play_at_tables_of_three_and_two(league, organiser, lan, minh, hoa, outsider):
    everyone = (organiser, lan, minh, hoa, outsider)
    cup = league(*everyone, rounds=1, games_per_round=2, bot=None, terms={"players": 4}).start()
    assert sorted(len(game["seats"]) for game in cup.in_play) == [2, 3]
    assert all(seat["player"] for game in cup.in_play for seat in game["seats"])
    verify_tournament(json.loads(cup.finish().record()))


@pytest.mark.parametrize(("people", "size"), [(3, 2), (7, 2), (4, 2), (4, 3), (5, 4), (9, 4)])
def test_byes_go_round_and_nobody_sits_alone(people, size):
    scores, earlier, byes = {n: Score(stakes=n) for n in range(1, people + 1)}, [], Counter()
    for round in range(2 * people):
        tables, bye = seating.draw_round(bytes([round]), scores, size, earlier, bots=False)
        earlier += tables
        byes[bye] += 1
        assert sorted([*filter(None, [bye]), *(e for table in tables for e in table)]) == [*scores]
        assert all(2 <= len(table) <= size for table in tables)
        assert max(byes[entry] for entry in scores) - min(byes[entry] for entry in scores) <= 1
    assert (None in byes) == (size > 2 or people % 2 == 0)


def test_a_leave_is_taken_back_until_the_round_ends(league, lan, minh, hoa):
    cup = league(lan, minh, hoa, rounds=4, late_entry=True).start()
    assert lan.post(f"{cup.path}/leave")["you"]["state"] == "leaving"
    assert (cup.join(lan)["you"]["state"], lan.get("/me")["held"]) == ("entered", 10)
    cup.withdraw(minh)
    assert [name for name, row in cup.standings.items() if row["withdrawn"]] == ["minh"]
    assert minh.get(cup.path)["you"]["withdrawn_because"] == "left"
    assert refusal(minh, cup) == refusal(lan, cup) == "already_seated"


def test_an_entrants_name_with_a_nul_is_not_found(league, organiser, lan):
    path = f"{league(lan).path}/entrants/a%00"
    assert refused(organiser.call("DELETE", path)) == (404, "not_found")
