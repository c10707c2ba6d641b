import json
from datetime import timedelta
from uuid import UUID, uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.moderation.services import acts
from accounts.notices.models import Notice
from games.services import audit, outages, records
from games.tournaments.services import dealing, rounds
from tests.games.engine.positions import cards
from tests.games.tournaments.leagues import SLOW
from tests.helpers import at, chips, refused, together


def names_at(games):
    return {seat["player"]["username"] for g in games for seat in g["seats"] if seat["player"]}


def test_it_starts_on_time_plays_its_rounds_and_pays(league, lan, minh, hoa, time, verify):
    starts_at = (time.now + timedelta(hours=1)).isoformat()
    cup = league(lan, minh, hoa, starts_at=starts_at, games_per_round=2, terms={"players": 4})
    time.goes_by(hours=1)
    (game,) = cup.in_play
    assert game["tournament"] == {"id": cup.id, "round": 1, "table": 1}
    assert (game["stake"], [seat["bot"] for seat in game["seats"]].count("medium")) == (0, 1)
    assert [g["id"] for g in cup.seated(game)[game["turn"]].all("/me/turns")] == [game["id"]]
    assert game["id"] in lan.call("GET", "/me/stream").text
    assert refused(cup.organiser.call("POST", f"{cup.path}/join")) == (409, "not_open")

    cup.play_games()
    assert cup.in_play[0]["previous"] == game["id"]
    assert refused(lan.call("POST", at(game, "/rematch"))) == (409, "not_open")
    cup.finish(winner=hoa)

    games = [g for n in (1, 2) for g in lan.all(f"{cup.path}/games?round={n}")]
    assert [g["tournament"]["round"] for g in games] == [1, 1, 2, 2]
    last_games = [g for g in games if g["previous"]]
    history = {row["entry"]: row["stakes"] for row in cup.get("/history")["results"]}
    for player in (lan, minh, hoa):
        row = cup.standings[player.username]
        won = [g["seats"][cup.seated(g).index(player)]["series_stakes"] for g in last_games]
        assert (row["games"], row["stakes"]) == (4, sum(won))
        assert history[row["entry"]] == [won[0], sum(won)]
        assert chips(player) == (990 + row["prize"], 0)
    assert sum(row["prize"] for row in cup.standings.values()) == 30
    assert verify(cup.record())[0] == 0


def test_a_round_waits_for_its_last_table(league, lan, minh, hoa, outsider, worker):
    cup = league(lan, minh, hoa, outsider).start()
    first, second = cup.in_play
    loser = cup.seated(first)[0]
    loser.move(first, action="resign")
    worker.sweep()
    assert [game["id"] for game in cup.in_play] == [second["id"]]
    assert [table["playing"] for table in cup.get("/tables")["results"]] == [False, True]
    assert list(cup.standings)[-1] == loser.username
    cup.end_games()
    assert cup.get()["round"] == 2
    assert not {*map(frozenset, map(cup.seated, cup.in_play))} & {frozenset(cup.seated(first))}


def test_lost_and_repeated_tasks_change_nothing(league, lan, minh, hoa, time, worker, monkeypatch):
    monkeypatch.setattr(dealing, "TABLES_A_TASK", 1)
    cup = league(lan, minh, hoa, prizes=[100])
    cup.organiser.post(f"{cup.path}/start")
    for _ in range(10):
        worker.queue.clear()
        time.goes_by(seconds=11)
        cup.end_games(sweep=False)
        together(*[lambda: rounds.run(tournament_id=UUID(cup.id))] * 3)
    assert (cup.status, len(cup.get("/games")["results"])) == ("finished", 4)
    assert sum(sum(chips(player)) for player in (lan, minh, hoa)) == 3000
    assert list(audit.faults()) == []


def test_a_worker_that_dies_while_paying_pays_nothing(league, lan, minh, time, monkeypatch):
    cup = league(lan, minh, rounds=1, prizes=[100]).start()
    with monkeypatch.context() as patch:
        patch.setattr(ledger, "pay_prize", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            cup.end_games(winner=lan)
    assert (cup.status, chips(lan), chips(minh)) == ("active", (990, 10), (990, 10))
    time.goes_by(seconds=11)
    assert (cup.status, chips(lan), chips(minh)) == ("finished", (1010, 0), (990, 0))


def test_only_an_operator_cancels_a_pot_that_is_being_played_for(
    league, lan, minh, hoa, admin_client
):
    cup = league(lan, minh, hoa).start()
    hoa.post(f"{cup.path}/leave")
    assert refused(cup.organiser.call("POST", f"{cup.path}/cancel")) == (409, "under_way")
    assert cup.status == "active"
    action = {"action": "cancel", "_selected_action": [cup.id], "reason": "stuck"}
    admin_client.post("/admin/tournaments/tournament/", action)
    cup.end_games()
    assert (cup.status, cup.in_play) == ("cancelled", [])
    assert {chips(player) for player in (lan, minh, hoa)} == {(1000, 0)}
    assert list(audit.faults()) == []
    free = league(lan, minh, entry_fee=0).start()
    assert free.organiser.post(f"{free.path}/cancel")["status"] == "cancelled"


def test_a_no_show_is_withdrawn_after_two_games(league, lan, minh, time, verify):
    cup = league(lan, minh, games_per_round=4, terms={"clock": {"missed_turns": 1}}).start()
    for _ in range(2):
        (game,) = cup.in_play
        if cup.seated(game)[game["turn"]] is lan:
            lan.move(game)
        time.goes_by(seconds=61)
        time.goes_by(seconds=1)
    assert (cup.status, cup.get()["round"]) == ("finished", 1)
    assert [(r["withdrawn"], r["prize"]) for r in cup.standings.values()] == [
        (False, 20),
        (True, 0),
    ]
    assert minh.get(cup.path)["you"]["state"] == "withdrawn"
    games = json.loads(cup.record())["games"]
    assert [game["moves"][-1]["by"] for game in games] == ["timeout"] * 2 + ["withdrawal"] * 2
    assert list(audit.faults()) == []
    assert verify(cup.record())[0] == 0


def test_if_nobody_comes_it_ends_and_holds_no_fee(league, lan, minh, hoa, time, verify):
    terms = {"players": 4, "clock": {"missed_turns": 1}}
    cup = league(lan, minh, hoa, rounds=30, terms=terms).start()
    for _ in range(20):
        time.goes_by(seconds=61)
    assert cup.status == "finished"
    assert sum(chips(player)[0] for player in (lan, minh, hoa)) == 3000
    assert verify(cup.record())[0] == 0


def test_a_leader_who_leaves_forfeits_from_the_next_round(league, lan, minh, hoa, verify):
    cup = league(lan, minh, hoa, terms={"players": 3}).start()
    assert lan.post(f"{cup.path}/leave")["you"]["state"] == "leaving"
    cup.end_games(winner=lan)
    assert names_at(cup.in_play) == {"minh", "hoa"}
    cup.finish()
    assert (cup.standings["lan"]["rank"], chips(lan)) == (3, (990, 0))
    assert "After round 1, lan left entry" in verify(cup.record())[1]


@pytest.mark.parametrize("act", [acts.suspend, acts.erase])
def test_a_removed_account_holds_nothing_up(league, lan, minh, hoa, time, verify, act):
    terms = {"players": 3}
    begun, waiting = league(lan, minh, hoa, terms=terms, games_per_round=2).start(), league(hoa)
    for gone in (hoa, begun.organiser):
        act(player_id=UUID(gone.id), operator="root", reason="cheating")
    begun.organiser = waiting.organiser = lan
    while begun.get()["round"] == 1:
        (game,) = begun.in_play
        lan.move(game, action="resign")
        if minh.look(game)["status"] == "active":
            minh.move(game, action="resign")
        time.goes_by(seconds=1)
    assert names_at(begun.in_play) == {"lan", "minh"}
    begun.finish()
    assert (begun.status, waiting.status) == ("finished", "cancelled")
    assert Player.objects.values_list("balance", "held").get(id=hoa.id) == (990, 0)
    assert json.loads(begun.record())["games"][1]["moves"][0]["by"] == "operator"
    assert verify(begun.record())[0] == 0


def test_instant_wins_need_no_move(league, lan, minh, monkeypatch):
    hands = "2S 2C 2D 2H 3S 4S 5S 6S 8C 9C 10C JD KD", "3C 3D 4C 5D 6D 7D 8D 10D JH QH KH AH 9S"
    monkeypatch.setattr(records, "deal", lambda *_: tuple(map(cards, hands)))
    terms = {"options": {"instant_wins": ["four_twos"]}}
    cup = league(lan, minh, games_per_round=3, terms=terms).start()
    assert cup.status == "finished"
    assert [row["games"] for row in cup.standings.values()] == [6, 6]


def test_a_block_does_not_choose_opponents(league, lan, minh):
    lan.ok("PUT", "/me/blocks/minh")
    assert names_at(league(lan, minh).start().in_play) == {"lan", "minh"}


def test_a_game_says_from_its_deal_whether_it_is_rated(league, lan, minh, hoa):
    games = league(lan, minh, hoa).start().in_play
    rated = {len(names_at([game])): game["rated"] for game in games}
    assert rated == {2: True, 1: False}


def test_its_tables_are_dealt_while_others_are_refused(league, lan, minh, time):
    cup = league(lan, minh)
    outages.pulse(process=uuid4(), behind=True)
    assert refused(lan.call("POST", "/games", {})) == (503, "unavailable")
    assert cup.start().finish().standings["lan"]["games"] == 2


def test_notices_of_the_start_each_round_and_the_end(league, lan, minh, mailoutbox):
    Player.objects.filter(id=lan.id).update(email="lan@example.org", email_confirmed=True)
    cup = league(lan, minh, terms=SLOW, prizes=[100]).start().finish(winner=lan)
    told = Notice.objects.filter(tournament=cup.id).order_by("at")
    assert [(notice.type, notice.details["round"]) for notice in told] == [
        *[("tournament_started", 1), ("round_started", 1)],
        *[("round_started", 2), ("tournament_finished", 2)],
    ]
    mails = {
        mail.subject.partition(": ")[2]: mail.body for mail in mailoutbox if cup.path in mail.body
    }
    assert list(mails) == ["Tết has started", "Tết: round 2 of 2", "Tết has finished"]
    assert "Your rank: 1 of 2." in mails["Tết has finished"]
    assert "Your prize, in chips: 20." in mails["Tết has finished"]


def test_the_standings_read_no_game(league, lan, minh):
    cup = league(lan, minh).start().finish()
    with CaptureQueriesContext(connection) as queries:
        cup.get("/standings")
    assert any("tournaments_entry" in query["sql"] for query in queries)
    assert [query for query in queries if "games_game" in query["sql"]] == []
