"""The records in `tests/records` stand for those that players have kept: never change them."""

import copy
import hashlib
import json
import random
import unicodedata
from pathlib import Path

import pytest
import rfc8785
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.engine import chain
from games.engine.flaws import MOST_VALUES, Flaw
from games.engine.legality import legal_plays
from games.engine.rulesets import rules_for
from games.engine.shapes import BOMB_SHAPES, TWOS_TARGETS
from games.engine.state import Move
from games.engine.story import tell
from games.engine.verify import verify
from tests.games.engine.positions import cases, refusal
from tests.games.engine.records import random_record

RECORDS = Path(__file__).parents[2] / "records"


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


def test_ten_point_zero_is_ten():
    record = kept("southern")
    rewritten = json.loads(json.dumps(record), parse_int=float)
    assert verify(rewritten) == verify(record)
    assert list(tell(rewritten)) == list(tell(record))
    assert type(rewritten["header"]["stake"]) is float
    rewritten["header"]["stake"] += 0.5
    assert flaw(rewritten) == ("bad_field", None)


@pytest.mark.parametrize("seed", ["chúc may mắn", "Tết " * 16])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.encode().decode("cp1252", "replace"),
        lambda text: text.encode("ascii", "replace").decode(),
        lambda text: text.encode().decode("ascii", "surrogateescape"),
    ],
)
def test_a_client_seed_that_an_editor_garbled_is_named(seed, saved):
    record = random_record(random.Random(1), rules_for("classic"), seeds=("plain", seed))
    record["header"]["seats"][1]["client_seed"] = saved(seed)
    with pytest.raises(Flaw, match="likely cause is an editor") as found:
        verify(record)
    assert "plain" not in str(found.value)


@pytest.mark.parametrize(("path", "move"), [(("header", "started_at"), 1), (("moves", 4, "at"), 5)])
def test_a_time_that_a_program_respelled_is_named(path, move):
    record = changed(kept("southern"), path, lambda time: time.replace("Z", "+00:00"))
    with pytest.raises(Flaw, match=rf"Move {move}: .* wrote the time '2026-.*00:00' in another"):
        verify(record)
    with pytest.raises(Flaw, match="hash is "):
        verify(changed(kept("southern"), path, lambda time: time.replace("2026", "2025")))


def test_changed_hands_are_not_blamed_on_an_editor():
    record = kept("southern")
    record["hands"].reverse()
    with pytest.raises(Flaw, match=r"hands\[0\] is "):
        verify(record)


@pytest.mark.parametrize("field", MOST_VALUES)
@pytest.mark.parametrize(
    "padding", [[0] * 5001, [[{}] * 80] * 80, "x" * 100_001, {"x" * 100_001: 0}], ids=range(4)
)
def test_padding_is_refused_before_anything_is_checked(field, padding):
    record = kept("classic") | {"server_seed": "not checked"}
    record[field] = record["header"] | {"pad": padding} if field == "header" else padding
    with pytest.raises(Flaw, match=f"{field} is larger than in any game"):
        verify(record)


def test_the_longest_game_under_the_longest_rules_is_within_the_limits():
    def slowly(rng, state):
        """Every peek, then one card to a trick, so that each is passed three times."""
        seat = state.turn
        if not refusal(state, peek := Move(seat, "peek", (), state.seats_after(seat)[0])):
            return peek
        return Move(seat, "pass") if state.table else Move.play(seat, legal_plays(state, seat)[0])

    bombs = [shape.name for shape in BOMB_SHAPES]
    table = {bomb: [*TWOS_TARGETS, *(b for b in bombs if b != bomb)] for bomb in bombs}
    options = {"bombs": table, "interrupts": bombs, "peeks": 3}
    rules = rules_for("southern_full", options | {"scoring": "ranked", "penalties": None})
    record = random_record(random.Random(0), rules, seeds=["ế" * 64] * 4, choose=slowly)
    assert flaw(record) is None
    # No game has more than 52 plays, three passes after each, 12 peeks and 3 resignations.
    longest = [max(record["moves"], key=lambda move: len(str(move)))] * (52 * 4 + 12 + 3)
    assert flaw(record | {"moves": longest}) == ("illegal_move", 1)


def test_the_first_format_cannot_hold_a_custom():
    record = random_record(random.Random(1), rules_for("southern_full"), "southern_full")
    header = record["header"]
    header["format"] = "tienlen-record/2"
    assert flaw(rechained(record)) is None
    header["format"] = "tienlen-record/1"
    assert flaw(rechained(record)) == ("bad_field", None)


numbers = st.integers(0, 2**53 - 1) | st.integers(0, 300).map(float)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(numbers, numbers, st.none() | numbers, st.text(), st.lists(st.text(), max_size=3))
@example(1, 0, None, "".join(map(chr, range(0x3000))) + "\ufeff\uffff\U0001f0a1", [])
def test_a_moves_hash_is_over_its_rfc_8785_form(number, seat, target, text, cards):
    move = dict(
        zip(chain.HASHED_FIELDS, (number, seat, text, cards, target, text, text), strict=True)
    )
    right = hashlib.sha256(b"previous" + rfc8785.dumps(move)).hexdigest()
    assert chain.next_hash("previous", move | {"trick": 1}) == right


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


@pytest.mark.slow
@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(st.data(), any_json)
def test_any_json_anywhere_gets_a_verdict(data, value):
    record = kept("street")
    paths = [path for path in places_in(record) if path[0] != "moves" or path[1:2] < (2,)]
    path = data.draw(st.sampled_from(paths))
    forged = changed(record, path, lambda _: value)
    assert flaw(value) == ("not_a_record", None)
    assert flaw(forged) or path[0] == "names" or forged == record
