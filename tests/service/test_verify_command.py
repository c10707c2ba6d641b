import json
import subprocess
import sys

import pytest

from games.proof.receipts import sign_receipt
from tests.games.engine.test_verify import RECORDS, kept
from tests.games.proof.logs import OTHER, OURS, sealed
from tests.harness.services import TIENLEN, clean_environment
from tienlen_service.cli.verify import main


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *flags):
        file = tmp_path / "record.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main([str(file), *map(str, flags)]), capsys.readouterr().out

    return run


def test_it_tells_the_game_with_no_django_and_writes_nothing(tmp_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        *TIENLEN[1:],
        "verify",
        RECORDS / "southern.json",
    ]
    env = clean_environment() | {"DATABASE_URL": "nonsense", "PYTHONIOENCODING": "ascii"}
    ran = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert ran.returncode == 0
    for words in (
        "The deal",
        "seat 0 (21e0dd46)",
        "Trick 2",
        "1st: seat",
        "for being chopped (chop)",
    ):
        assert words in ran.stdout
    assert "django" not in ran.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_saved_another_way_verifies_the_same(verify, encoding):
    record = kept("street")
    text = json.dumps(record, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert verify(text.encode(encoding)) == verify(record)
    assert verify(record)[0] == 0


def test_it_names_the_first_thing_that_differs(verify):
    record = kept("classic")
    record["moves"][4]["at"] = record["moves"][9]["at"] = "2001-01-01T00:00:00.000Z"
    status, said = verify(record)
    assert (status, "INVALID. Move 5: hash is" in said) == (1, True)


def test_a_head_that_a_player_kept(verify):
    record = kept("classic")
    status, said = verify(record, "--head", record["moves"][6]["hash"].upper())
    assert (status, "up to move 7" in said) == (0, True)
    assert verify(record, "--head", "0" * 64)[0] == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\r\n\x1a\n\0\xff", "not JSON"),
        ({"status": 404}, "not a Tiến Lên record"),
        ({"header": {"format": "tienlen-record/99"}}, "is newer than this version reads"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(verify, content, message):
    status, said = verify(content)
    assert (status, message in said) == (2, True)


def test_the_worst_file_sets_the_status(tmp_path, capsys):
    assert main([str(tmp_path / "missing"), str(RECORDS / "classic.json")]) == 2
    assert "classic.json: valid." in capsys.readouterr().out


def test_it_says_whose_key_sealed_a_record_or_that_none_did(verify):
    for record, words in ((sealed(), f"by the key {OURS.key}"), (kept("southern"), "is no seal")):
        status, said = verify(record)
        assert (status, words in said) == (0, True)


def test_given_a_key_no_other_seal_will_do(verify):
    records = (sealed(), sealed(signer=OTHER), kept("southern"))
    assert [verify(record, "--key", f" {OURS.key}\r")[0] for record in records] == [0, 1, 1]


def test_a_commitment_that_a_player_saw(verify):
    record = kept("classic")
    assert verify(record, "--commitment", record["header"]["commitment"].upper())[0] == 0
    assert verify(record, "--commitment", "0" * 64)[0] == 1


@pytest.mark.parametrize(
    ("signer", "change", "keys", "status", "words"),
    [
        (OURS, {}, [], 0, "Your receipt is the history up to move 3. It is consistent"),
        (OURS, {"move_count": 4}, [], 1, "another history up to move 4"),
        (OURS, {"move_count": 999}, [], 1, "another history"),
        (OURS, {"game": "0" * 36}, [], 1, "for another game"),
        (OTHER, {}, [], 0, "Its signature is unchecked"),
        (OTHER, {}, [OURS], 1, "signed by another key"),
        (OTHER, {}, [OURS, OTHER], 0, "up to move 3.\n"),
    ],
)
def test_a_receipt(verify, tmp_path, signer, change, keys, status, words):
    record, file = sealed(), tmp_path / "receipt.txt"
    terms = {"game": record["header"]["game"], "move_count": 3, "head": record["moves"][2]["hash"]}
    file.write_text(sign_receipt(signer, **terms | change), "utf-16", newline="\r\n")
    found, said = verify(record, "--receipt", file, *(f"--key={key.key}" for key in keys))
    assert (found, words in said) == (status, True)


def test_an_edited_receipt_is_no_evidence(verify, tmp_path):
    record, file = sealed(), tmp_path / "receipt.txt"
    receipt = sign_receipt(OURS, record["header"]["game"], 3, record["moves"][2]["hash"])
    file.write_bytes(receipt.replace("\n3\n", "\n4\n").encode())
    status, said = verify(record, "--receipt", file)
    assert (status, "changed after it was signed" in said) == (1, True)


@pytest.mark.parametrize("flag", ["--key", "--commitment", "--receipt"])
def test_a_flag_that_cannot_be_read_stops_it(verify, capsys, flag):
    with pytest.raises(SystemExit, match="2"):
        verify(sealed(), flag, RECORDS / "classic.json")
    assert f"argument {flag}: " in capsys.readouterr().err


def test_only_a_key_shows_who_wrote_a_record(verify):
    caveat = "It is consistent, but without --key nothing shows who wrote it.\n"
    assert verify(sealed())[1].endswith(caveat)
    assert caveat not in verify(sealed(), "--key", OURS.key)[1]
