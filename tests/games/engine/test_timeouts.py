"""A record's timeouts must fit its clock: 30 s a turn, 60 s in reserve, and 3 missed turns."""

import random
from datetime import datetime, timedelta

import pytest

from games.engine.legality import legal_plays
from games.engine.play import timeout_move
from games.engine.rulesets import rules_for
from games.engine.state import Move
from games.engine.story import tell
from games.engine.verify import warnings_about
from tests.games.engine.records import AT, CLOCK, random_record
from tests.games.engine.test_verify import flaw, kept, rechained

DEEDS = {
    "least": lambda state: timeout_move(state, state.turn),
    "most": lambda state: Move.play(state.turn, legal_plays(state, state.turn)[-1]),
    "resign": lambda state: Move(state.turn, "resign"),
    "other_resigns": lambda state: Move(state.seats_after(state.turn)[0], "resign"),
    "peek": lambda state: Move(state.turn, "peek", (), state.seats_after(state.turn)[0]),
}


def record_of(script):
    """A game of two. Each step is `DEED BY SECONDS`, counted from the step before."""
    steps = [step.split() for step in f"{script}, resign player 0".split(",")]
    deeds = (DEEDS[deed] for deed, _, _ in steps)
    rules = rules_for("street", {"instant_wins": []})
    record = random_record(random.Random(1), rules, "street", ("", ""), lambda _, s: next(deeds)(s))
    at = datetime.fromisoformat(AT)
    for move, (_, by, seconds) in zip(record["moves"], steps, strict=False):
        at += timedelta(seconds=float(seconds))
        move |= {"by": by, "at": at.isoformat(timespec="milliseconds").replace("+00:00", "Z")}
    return rechained(record)


# The opener leads and the other passes, so the opener is on turn again.
MISSED_TWICE = "least timeout 90, least player 0, least timeout 30, least player 0"


@pytest.mark.parametrize(
    ("script", "found"),
    [
        ("least timeout 90", None),
        ("least timeout 89.999", ("clock", 1)),
        ("least player 50, least player 0, least timeout 70", None),
        ("least player 50, least player 0, least timeout 69.999", ("clock", 3)),
        ("least player 5, least player 80, least timeout 89", ("clock", 3)),
        ("least player 999, least player 0, least timeout 29", ("clock", 3)),
        ("peek player 80, least timeout 10", None),
        ("most timeout 90", ("clock", 1)),
        ("peek timeout 90", ("clock", 1)),
        ("resign timeout 90", ("clock", 1)),
        ("other_resigns timeout 90", ("clock", 1)),
        (f"{MISSED_TWICE}, resign timeout 30", None),
        (f"{MISSED_TWICE}, peek player 1, resign timeout 29", None),
        (f"{MISSED_TWICE}, least timeout 30", ("clock", 5)),
        (f"{MISSED_TWICE}, least order 0, least player 0, resign timeout 30", ("clock", 7)),
        ("least player -0.001", ("clock", 1)),
        ("least player 5, least player -1", ("clock", 2)),
        ("other_resigns operator 0", None),
        ("resign withdrawal 0", None),
        ("least operator 0", ("bad_field", 1)),
        ("least withdrawal 0", ("bad_field", 1)),
    ],
)
def test_what_fits_the_clock(script, found):
    assert flaw(record_of(script)) == found


def in_format_2(record):
    record["clock"] = record["header"].pop("clock")
    record["header"]["format"] = "tienlen-record/2"
    return rechained(record)


def test_an_earlier_format_gets_a_warning_and_has_no_new_movers():
    early = in_format_2(record_of("least timeout 3"))
    warning = "Warning: Move 1: It is marked as a timeout, but the seat still had at least 87 s."
    assert list(tell(early))[-1] == warning
    assert warnings_about(in_format_2(record_of("least timeout 90"))) == []
    assert flaw(in_format_2(record_of("resign operator 0"))) == ("bad_field", 1)


def test_the_clock_beside_the_header_is_the_header_s():
    record = record_of("least timeout 90")
    assert flaw(record | {"clock": CLOCK}) is None
    assert flaw(record | {"clock": CLOCK | {"turn_seconds": 86400}}) == ("clock", None)


@pytest.mark.parametrize(
    "clock", [None, {}, CLOCK | {"turn_seconds": 0}, CLOCK | {"reserve_seconds": 2**50}]
)
def test_a_header_needs_a_sound_clock(clock):
    record = record_of("least timeout 90")
    record["header"]["clock"] = clock
    assert flaw(rechained(record)) == ("bad_field", None)


@pytest.mark.parametrize(
    "at", ["soon", "2026-13-01T00:00:00.000Z", "2026-02-17T07:00:00.000+07:00"]
)
def test_a_time_needs_its_one_form(at):
    record = record_of("least player 1")
    record["moves"][0]["at"] = at
    assert flaw(rechained(record)) == ("bad_field", 1)


@pytest.mark.parametrize("number", [2, 3])
def test_a_kept_record_with_timeouts_still_verifies(number):
    record = kept(f"format_{number}")
    assert record["header"]["format"] == f"tienlen-record/{number}"
    assert "timeout" in {move["by"] for move in record["moves"]}
    assert (flaw(record), warnings_about(record)) == (None, [])
