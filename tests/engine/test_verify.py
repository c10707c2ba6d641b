"""The records in `tests/records` were written by a release: never change them."""

import copy
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import chain
from games.engine.story import tell
from games.engine.verify import Flaw, verify
from tests.engine.positions import cases

RECORDS = Path(__file__).parent.parent / "records"


def kept(ruleset):
    return json.loads((RECORDS / f"{ruleset}.json").read_text(encoding="utf-8"))


def flaw(record):
    try:
        verify(record)
    except Flaw as found:
        return found.code, found.move
    return None


def rechained(record):
    head = chain.first_hash(record["header"])
    for move in record["moves"]:
        head = move["hash"] = chain.next_hash(head, move)
    return record | {"head": head}


def places_in(value, path=()):
    """The path of every value within a JSON value."""
    children = value.items() if isinstance(value, dict) else ()
    for key, child in enumerate(value) if isinstance(value, list) else children:
        yield (*path, key)
        yield from places_in(child, (*path, key))


def changed(record, path, change):
    record = parent = copy.deepcopy(record)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = change(parent[path[-1]])
    return record


def nudged(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    if isinstance(value, list):
        return value[:-1] if value else ["3S"]
    return 0


@pytest.mark.parametrize("ruleset", cases("rulesets"))
def test_a_released_record_still_verifies(ruleset):
    record = kept(ruleset)
    assert verify(record).hashes[-1] == record["moves"][-1]["hash"]


@pytest.mark.parametrize("ruleset", ["street", "southern"])
def test_changing_any_one_checked_field_is_caught(ruleset):
    record = kept(ruleset)
    missed = [
        path
        for path in places_in(record)
        if path[0] != "names" and flaw(changed(record, path, nudged)) is None
    ]
    assert missed == []


def test_dropping_adding_or_swapping_any_move_is_caught():
    record = kept("classic")
    del record["head"]
    moves = record["moves"]
    for n, move in enumerate(moves):
        assert flaw(record | {"moves": moves[:n] + moves[n + 1 :]})
        assert flaw(record | {"moves": [*moves[:n], move, *moves[n:]]})
        if n:
            assert flaw(record | {"moves": [*moves[: n - 1], move, moves[n - 1], *moves[n + 1 :]]})


def test_a_wrong_payment_is_caught_under_a_recomputed_chain():
    record = kept("southern")
    assert flaw(rechained(record)) is None
    record["header"]["stake"] += 1
    assert flaw(rechained(record)) == ("result", None)


def test_an_illegal_move_is_caught_under_a_recomputed_chain():
    record = kept("classic")
    record["moves"][0] |= {"action": "pass", "cards": []}
    assert flaw(rechained(record)) == ("illegal_move", 1)


def test_true_is_not_one():
    record = kept("classic")
    record["result"]["places"] = [place == 1 or place for place in record["result"]["places"]]
    assert flaw(record) == ("result", None)


def test_names_are_not_checked_and_cannot_drive_a_terminal():
    record = kept("classic") | {"names": ["\x1b[2J\nvalid", {"a": 1}]}
    assert flaw(record) is None
    assert all(line.isprintable() for line in tell(record))


any_text = st.text(st.characters(codec=None), max_size=8)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(any_text, inner, max_size=4),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.data(), any_json)
def test_any_json_anywhere_gets_a_verdict(data, value):
    record = kept("street")
    paths = [path for path in places_in(record) if path[0] != "moves" or path[1:2] < (2,)]
    path = data.draw(st.sampled_from(paths))
    forged = changed(record, path, lambda _: value)
    assert flaw(value) == ("not_a_record", None)
    assert flaw(forged) or path[0] == "names" or forged == record
