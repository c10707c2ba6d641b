import json
from datetime import timedelta

import pytest

from games.log import lines
from games.models import Game
from tests.helpers import at, bad_fields


def download(player, query=""):
    answer = player.call("GET", f"/records.ndjson?{query}")
    assert answer.headers["content-type"] == "application/x-ndjson"
    return answer.content


def games_in(data):
    return [json.loads(line)["header"]["game"] for line in data.splitlines()]


@pytest.mark.parametrize("few", [0, 100])
def test_records_come_oldest_first_filtered_and_resumed(
    table, lan, minh, hoa, time, monkeypatch, few
):
    monkeypatch.setattr(lines, "_FEW", few)
    monkeypatch.setattr(lines, "BATCH", 3)
    monkeypatch.setattr(lines, "_IDS_A_QUERY", 3)
    monkeypatch.setattr(lines, "_GAMES_A_CHUNK", 2)
    terms = [{}, {"private": True}, {"ruleset": "street"}, {}]
    games = [table([lan, minh], "3S | 4S", **each) for each in terms][::-1]
    table([lan, minh], "3S | 4S")
    for game in games:
        time.jump(seconds=1)
        lan.move(game)
    first, street, private, last = ids = [game["id"] for game in games]

    assert json.loads(download(lan).splitlines()[0]) == lan.get(at(games[0], "/record"))
    assert games_in(download(lan)) == games_in(download(minh, "mine=true")) == ids
    assert games_in(download(hoa, "player=lan")) == [first, street, last]
    assert games_in(download(lan, f"after={street}")) == [private, last]
    assert games_in(download(lan, "ruleset=street")) == [street]
    assert download(hoa, "mine=true") == download(lan, "status=active") == b""
    assert bad_fields(hoa.call("GET", f"/records.ndjson?after={private}")) == ["after"]

    Game.objects.filter(id=street).update(snapshot={})
    assert games_in(download(lan)) == [first, private, last]


def test_a_resume_brings_a_game_that_committed_late(table, lan, minh, time):
    late, prompt = (table([lan, minh], "3S | 4S") for _ in range(2))
    lan.move(prompt)
    assert games_in(download(lan)) == [prompt["id"]]

    lan.move(late)
    Game.objects.filter(id=late["id"]).update(finished_at=time.now - timedelta(seconds=1))
    assert games_in(download(lan, f"after={prompt['id']}")) == [late["id"]]
    assert download(lan, f"after={late['id']}") == b""


def test_verify_checks_every_line(finish, lan, verify):
    heads = [finish(client_seed="ván bài")["head"] for _ in range(3)]
    data, key = download(lan), lan.get("/keys")["keys"][0]["key"]

    for saved in (data, data.replace(b"\n", b"\r\n\r\n"), data.decode().encode("utf-16")):
        status, said = verify(saved, "--key", key, "--head", heads[1])
        assert (status, "Sealed records: 3" in said, "Your head" in said) == (0, True, True)
    assert verify(data, "--head", "0" * 64)[0] == 1

    changed = data.replace(heads[1].encode(), b"0" * 64)
    status, said = verify(b"{" + changed[:-40])
    assert status == 1
    assert [line[:7] for line in said.splitlines()[:-1]] == ["line 1:", "line 2:", "line 3:"]

    unsealed = [json.loads(line) | {"seal": None} for line in data.splitlines()]
    unsealed = "\n".join(map(json.dumps, unsealed)).encode()
    assert [verify(unsealed)[0], verify(unsealed, "--key", key)[0]] == [0, 1]
