import copy
import io
import json
import zipfile
from pathlib import Path

import pytest

from accounts.ledger.models import Transfer
from games.engine.flaws import Flaw
from games.log.services import appending
from games.proof.tournaments import records
from games.proof.tournaments.verify import verify_tournament
from games.services import audit
from games.tournaments.models import Entry, Table, Tournament
from games.tournaments.services import records as served
from tests.in_process import drop_triggers
from tienlen_service.cli import verify as verify_command


@pytest.fixture
def cup(league, lan, minh, hoa):
    cup = league(lan, minh, hoa, games_per_round=2, terms={"players": 3}).start()
    hoa.post(f"{cup.path}/leave")
    return cup.finish(winner=lan)


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        yield path
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        yield from leaves(value[key], (*path, key))


def changed(record, path, change):
    inside = record = copy.deepcopy(record)
    for key in path[:-1]:
        inside = inside[key]
    inside[path[-1]] = change(inside[path[-1]])
    return record


def nudged(value):
    if isinstance(value, str):
        return value[:-1] + "10"[value.endswith("1")]
    return not value if value is None or isinstance(value, bool) else value + 1


def flaw_in(record):
    """Even from an operator, who can sign whatever they write."""
    record["signature"]["note"] = appending.signer().sign(records.signed_lines(record))
    with pytest.raises(Flaw) as caught:
        verify_tournament(record)
    return caught.value


def test_no_value_can_be_changed_even_by_one_who_holds_the_key(cup):
    record = json.loads(cup.record())
    verify_tournament(record)
    for part in ("id", "commitment", "seed", "terms", "entrants", "rounds", "standings", "prizes"):
        for path in leaves(record[part], (part,)):
            assert flaw_in(changed(record, path, nudged)).code != "seal", path
    for change in (lambda g: g[1:], lambda g: g[::-1], lambda g: [*g, g[0]], lambda g: [5]):
        flaw_in(changed(record, ["games"], change))
    for part in ("rounds", "standings", "prizes", "entrants"):
        flaw_in(changed(record, [part], lambda rows: rows[:-1]))
    assert "games[0]: " in str(flaw_in(changed(record, ["games", 0, "head"], nudged)))
    for part in record:
        for junk in (each for each in (None, [], "x", {"a": 1.5}) if each != record[part]):
            with pytest.raises(Flaw):
                verify_tournament(record | {part: junk})


def test_a_second_format_record_from_before_byes_and_late_entries_is_valid():
    record = json.loads(Path(__file__).with_name("plain_record.json").read_bytes())
    assert verify_tournament(record).summary["format"] == "tienlen-tournament/2"


def test_the_command(cup, lan, verify, monkeypatch):
    data, key = cup.record(), lan.get("/keys")["keys"][0]["key"]
    record = json.loads(data)
    status, said = verify(data, "--key", key, "--commitment", cup.get()["commitment"])
    assert (status, cup.get()["seed"]) == (0, record["seed"])
    assert "  1. lan (entry" in said
    assert "The tournament was drawn under your commitment." in said
    assert verify(data, "--head", record["games"][1]["head"])[0] == 0
    assert verify(data, "--head", "0" * 64)[0] == verify(data, "--commitment", "0" * 64)[0] == 1
    assert verify(json.dumps(record, indent=2, sort_keys=True).encode("utf-16"))[0] == 0
    assert verify(json.dumps(record | {"name": "Another"}).encode())[0] == 1
    assert verify(json.dumps(record | {"format": "tienlen-tournament/3"}).encode())[0] == 2

    monkeypatch.setattr(verify_command, "_LARGEST_FILE", 1000)
    assert verify(data)[0] == 0
    assert verify(data.replace(b'"stake":0', b'"stake":1'))[0] == 1
    assert verify(data[:-1])[0] == 2


def test_an_export_ties_the_fee_and_the_prize_to_the_tournament(cup, lan, verify, monkeypatch):
    export = lan.call("GET", "/me/export").content
    assert f"tournaments/{cup.id}.json" in zipfile.ZipFile(io.BytesIO(export)).namelist()
    assert "Payments, each as in its record: 2," in verify(export)[1]

    drop_triggers()
    Transfer.objects.filter(reason="prize").update(reason="gift")
    status, said = verify(lan.call("GET", "/me/export").content)
    assert status == 1
    assert f"it lacks the prize of tournament {cup.id}" in said

    monkeypatch.setattr(served, "summary_of", lambda _: {})
    assert f"tournaments/{cup.id}.json: " in verify(lan.call("GET", "/me/export").content)[1]


def test_the_audit_names_each_edit(cup, lan):
    drop_triggers()
    edits = [
        (Tournament.objects.all(), "seed", "00" * 32, "its seed"),
        (Tournament.objects.all(), "prizes", [100], "its terms"),
        (Entry.objects.filter(player=lan.id), "stakes", 99, "standings[0]"),
        (Entry.objects.filter(number=1), "prize", 99, "its fees and prizes"),
        (Table.objects.filter(round=1, number=1), "seats", [1, 1], "rounds[0].tables[0]"),
        (Table.objects.filter(round=1, number=1), "games", [], "exactly its games"),
        (Transfer.objects.filter(kind="hold"), "amount", 9, "holds and releases"),
        (Transfer.objects.filter(reason="entry_fee"), "amount", 9, "its fees and prizes"),
    ]
    for rows, field, value, fault in edits:
        before = rows.values_list(field, flat=True).first()
        rows.update(**{field: value})
        found = [line for line in audit.faults() if line.startswith(f"tournament {cup.id}: ")]
        assert fault in " ".join(found), field
        rows.update(**{field: before})
