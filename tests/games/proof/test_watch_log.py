import json

import pytest

from tests.games.engine.test_verify import kept
from tests.games.proof.logs import OTHER, OURS, Log, made_up
from tests.harness.processes import free_port
from tienlen_service.cli.watch_log import main


@pytest.fixture
def log():
    return Log(made_up(300))


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state.json"


@pytest.fixture
def watch(log, state, capsys):
    def run(*flags, suffix=""):
        status = main([url + suffix, "--state", str(state), *map(str, flags)])
        return status, "".join(capsys.readouterr())

    with log.served() as url:
        yield run


def test_it_reads_only_what_is_new(log, watch):
    assert str(OURS.key) in watch()[1]
    log.append(made_up(213, 300))
    log.asked.clear()
    assert watch(suffix="/log/") == (0, "The log is sound. Entries: 513, of which 213 are new.\n")
    assert log.asked[2:] == ["/log/tile/entries/001", "/log/tile/entries/002.p/1"]


def test_it_follows_a_log_from_empty_across_tiles(log, watch):
    for size in (0, 1, 255, 256, 257, 257):
        log.rewrite(made_up(size))
        assert watch()[0] == 0


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([*made_up(7), *made_up(1, 900), *made_up(292, 8)], "was rewritten"),
        ([*made_up(299), *made_up(50, 900)], "was rewritten"),
        (made_up(299), "shrank from 300 entries to 299"),
        ([*made_up(300), made_up(1, 7)[0].replace(b"7\n", b"f\n")], "as entries 7 and 300"),
        ([*made_up(300), made_up(1, 10)[0].upper()], "Entry 300 is not"),
    ],
)
def test_a_breach_is_caught_and_both_checkpoints_are_kept(log, watch, state, entries, words):
    watch()
    before, saved = log.checkpoint, state.read_bytes()
    log.rewrite(entries)
    for _ in range(2):
        status, said = watch()
        assert (status, words in said) == (1, True)
    evidence = {file.suffix: file.read_bytes().decode() for file in state.parent.glob("*.json.*")}
    assert evidence == {".before": before, ".now": log.checkpoint}
    assert state.read_bytes() == saved


def test_a_change_of_key_is_told_and_refused_only_if_a_key_was_given(log, watch):
    watch()
    log.signer = OTHER
    assert watch()[0] == 1
    log.keys.insert(0, OTHER.key)
    assert watch("--key", OURS.key)[0] == 1
    status, said = watch()
    assert (status, f"NEW key {OTHER.key}" in said) == (0, True)


def test_a_record_sealed_in_a_tree_that_the_public_never_saw(log, watch, tmp_path):
    true, forked = tmp_path / "true.json", tmp_path / "forked.json"
    forked.write_text(json.dumps(Log(log.entries).seal(kept("classic"))))
    true.write_text(json.dumps(log.seal(kept("southern"))))
    log.append(made_up(400, 300))
    assert "Your record is entry 300." in watch("--record", true)[1]
    status, said = watch("--record", forked)
    assert (status, "lacks your record" in said) == (1, True)


def test_it_waits_out_the_limit_on_calls(log, watch):
    file, refusals = log.file, [429, 429]
    log.file = lambda path: refusals.pop() if refusals else file(path)
    assert watch()[0] == 0


@pytest.mark.parametrize("answer", [503, b"<html>", b"x" * (2 << 20)], ids=["down", "page", "huge"])
@pytest.mark.parametrize("broken", ["checkpoint", "keys", "entries"])
def test_a_log_that_cannot_be_read_is_no_breach(log, watch, state, broken, answer):
    file = log.file
    log.file = lambda path: answer if broken in path else file(path)
    assert (watch()[0], state.exists()) == (2, False)


def test_nor_is_a_service_that_is_away(state, capsys):
    assert main([f"http://127.0.0.1:{free_port()}", "--state", str(state)]) == 2
    assert "cannot be reached" in capsys.readouterr().err


def test_a_damaged_state_is_named_and_left_alone(watch, state):
    watch()
    seen = json.loads(state.read_text())
    for text in ("my notes", json.dumps(seen | {"games": seen["games"][1:]})):
        state.write_text(text)
        status, said = watch()
        assert (status, "state.json is damaged" in said, state.read_text()) == (2, True, text)
