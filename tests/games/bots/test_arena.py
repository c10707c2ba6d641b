"""`tienlen arena`, with built-in bots and with programs."""

import json
import random
import re
import shlex
import sys
from pathlib import Path

import psutil
import pytest

from games.bots.arena.command import main
from games.bots.arena.figures import figures_of
from games.bots.arena.match import Outcome
from games.engine.verify import verify

DOCS = Path(__file__).parents[3] / "docs" / "bots.md"
PLAYS_LOWEST = """
    plays = turn["game"]["you"]["legal_plays"]
    move = {"action": "play", "cards": plays[0]} if plays else {"action": "pass"}
    print(json.dumps(move), flush=True)
"""


@pytest.fixture
def program(tmp_path):
    def player(source):
        path = tmp_path / "my bot.py"
        path.write_text(source)
        return "exec:" + shlex.join([sys.executable, str(path)])

    return player


def each_turn(body):
    turns = '(line for line in map(json.loads, sys.stdin) if line["type"] == "turn")'
    return f"import json, os, sys, time\nfor turn in {turns}:\n    {body}"


def figures(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_bot_against_itself_is_exactly_at_par(capsys, players):
    result = figures(capsys, "easy", "easy", "--games", "24", "--players", str(players))
    assert result["games"] == 24
    assert result["win_rate"] == result["last_rate"] == pytest.approx(1 / players)
    assert result["win_rate_95"][0] < result["win_rate"] < result["win_rate_95"][1]
    assert result["stakes_per_game"] == 0


def test_the_seed_decides_the_figures(capsys):
    def run(seed):
        arguments = ("medium", "easy", "--games", "20", "--ruleset", "southern_count")
        return figures(capsys, *arguments, "--seed", seed) | {"ms_per_move": None}

    assert run("1") == run("1") != run("2")


def test_options_reach_the_table(capsys):
    options = '{"scoring": "winner_takes_all"}'
    result = figures(capsys, "expert", "easy", "--games", "8", "--options", options)
    assert result["stakes_per_game"] == pytest.approx(4 * result["win_rate"] - 1)


def test_the_report_rounds_up_to_whole_deals(capsys):
    assert main(["easy", "easy", "--games", "5"]) == 0
    out, err = capsys.readouterr()
    assert "8 games" in out
    assert re.search(r"First +25\.0%  \(95%: ", out)
    assert "100%" in err


def test_intervals_cover_the_truth_when_the_games_of_a_deal_go_alike():
    rng, covered = random.Random(11), []
    for _ in range(400):
        places = [1 if rng.random() < 0.3 else 4 for _ in range(50)]
        result = figures_of([[Outcome(place, place, 1, 0.0)] * 4 for place in places])
        (low, high), (least, most) = result.win_rate_95, result.stakes_per_game_95
        covered += [low < 0.3 < high, least < 3.1 < most]
    assert 0.92 < sum(covered) / len(covered) < 0.98


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("hard easy", "'hard' is not easy, medium, expert, master or exec:COMMAND"),
        ("easy exec:", "exec:COMMAND"),
        ("easy easy --games 0", "--games"),
        ("easy easy --players 5", "--players"),
        ("easy easy --ruleset bridge", "--ruleset"),
        ("easy easy --options []", "give a JSON object"),
        ('easy easy --options {"peeks":9}', "peeks: 9 is not a whole number from 0 to 3"),
        ("easy easy --move-timeout nan", "--move-timeout"),
        ("easy easy --records .", "--records: cannot write .: Is a directory"),
    ],
)
def test_bad_arguments_are_explained(capsys, arguments, said):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())
    assert said in capsys.readouterr().err


def test_the_program_in_the_docs_plays_as_hero_and_as_field(capsys, program):
    player = program(re.search(r"```python\n(.*?)```", DOCS.read_text("utf-8"), re.S)[1])
    result = figures(capsys, player, player, "--games", "8", "--ruleset", "northern")
    assert (result["games"], result["win_rate"]) == (8, 0.25)


def test_a_program_is_started_once_a_seat_and_sees_only_its_own_cards(capsys, program, tmp_path):
    note = f"print(json.dumps(turn), file=open({str(tmp_path)!r} + f'/{{os.getpid()}}.log', 'a'))"
    figures(capsys, "easy", program(each_turn(note + PLAYS_LOWEST)), "--games", "8")
    logs = list(tmp_path.glob("*.log"))
    assert len(logs) == 3
    assert not any(psutil.pid_exists(int(log.stem)) for log in logs)
    for line in logs[0].read_text().splitlines():
        turn = json.loads(line)
        game, moves = turn["game"], turn["moves"]
        assert (turn["type"], game["turn"]) == ("turn", game["you"]["seat"])
        assert [move["number"] for move in moves] == list(range(1, game["move_count"] + 1))
        seen = {*game["you"]["hand"], *(card for move in moves for card in move["cards"])}
        assert set(re.findall(r'"((?:10|[2-9JQKA])[SCDH])"', line)) == seen


def test_a_program_hears_each_result_and_the_records_verify(capsys, program, tmp_path):
    heard, kept = tmp_path / "heard", tmp_path / "records.ndjson"
    source = f"""import json, sys
for turn in map(json.loads, sys.stdin):
    if turn["type"] == "result":
        print(json.dumps(turn), file=open({str(heard)!r}, "a"))
        continue{PLAYS_LOWEST}"""
    table = ("--games", "6", "--players", "3", "--ruleset", "southern_full")
    result = figures(capsys, program(source), "easy", *table, "--records", str(kept))
    lines, records = ([*map(json.loads, file.read_text().splitlines())] for file in (heard, kept))
    won = []
    for line, record in zip(lines, records, strict=True):
        game = line["game"]
        assert (game["status"], game["turn"], game["server_seed"]) == ("finished", None, None)
        assert (game["id"], game["result"]) == (record["header"]["game"], record["result"])
        assert [m["cards"] for m in line["moves"]] == [m["cards"] for m in record["moves"]]
        won.append(verify(record).state.result.stakes_won(game["you"]["seat"]))
    assert len(won) == 6
    assert sum(won) / 6 == pytest.approx(result["stakes_per_game"])


def test_a_program_may_peek_and_resign(capsys, program):
    body = """you = turn["game"]["you"]
    peek = {"action": "peek", "target": 1 - you["seat"]}
    print(json.dumps({"action": "resign"} if you["peeked"] else peek), flush=True)"""
    table = ("--games", "2", "--players", "2", "--ruleset", "street")
    assert figures(capsys, program(each_turn(body)), "easy", *table)["last_rate"] == 1


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ('{"action": "play", "cards": "3S 3S"}', "made an illegal move (cards_not_held)"),
        ("pass", "not JSON"),
        ("[]", "a move is an object"),
        ('{"action": "play", "card": "3S"}', "no field 'card'"),
        ('{"action": "play", "cards": [3]}', "cards are a list"),
        ('{"action": "play", "cards": ["1X"]}', "'1X' is not a card"),
        ('{"action": "peek", "target": "lan"}', "a target is the number of a seat"),
    ],
)
def test_a_bad_move_stops_the_run(capsys, program, answer, said):
    assert main([program(each_turn(f"print({answer!r}, flush=True)")), "easy", "--json"]) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert said in err
    assert "game 1, move" in err


def test_an_exit_stops_the_run(capsys, program):
    assert main(["easy", program(each_turn("sys.exit(3)"))]) == 1
    assert "exited with status 3" in capsys.readouterr().err


def test_silence_stops_the_run_and_the_program(capsys, program):
    before = psutil.Process().children()
    assert main([program(each_turn("time.sleep(60)")), "easy", "--move-timeout", "0.2"]) == 1
    assert "no move in 0.2 s" in capsys.readouterr().err
    assert set(psutil.Process().children()) <= set(before)


def test_a_missing_program_is_named(capsys, tmp_path):
    assert main([f"exec:{tmp_path / 'nothing'}", "easy"]) == 1
    assert "nothing could not be started" in capsys.readouterr().err
