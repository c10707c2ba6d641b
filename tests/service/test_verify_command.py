import json
import subprocess
import sys

import pytest

from tests.engine.test_verify import RECORDS, kept
from tests.harness.services import TIENLEN, clean_environment
from tienlen_service.cli.verify import main


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *flags):
        file = tmp_path / "record.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main([str(file), *flags]), capsys.readouterr().out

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
    for words in ("The deal", "seat 0 (lan)", "Trick 2", "1st: seat", "for being chopped (chop)"):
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
        ({"header": {"format": "tienlen-record/2"}}, "is newer than this version reads"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(verify, content, message):
    status, said = verify(content)
    assert (status, message in said) == (2, True)


def test_the_worst_file_sets_the_status(tmp_path, capsys):
    assert main([str(tmp_path / "missing"), str(RECORDS / "classic.json")]) == 2
    assert "classic.json: valid." in capsys.readouterr().out
