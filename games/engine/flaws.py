"""`Flaw`, the verifier's error, and readers for the fields of an untrusted record."""

import json
import re
from typing import Any, Literal

from games.engine.notation import Json
from games.engine.wording import WordedError, quoted
from tienlen_service.plumbing.messages import Message

Code = Literal[
    "not_a_record",
    "unknown_format",
    "bad_field",
    "commitment",
    "hands",
    "illegal_move",
    "move",
    "hash",
    "clock",
    "unfinished",
    "result",
    "head",
    "seal",
]

# About twice what any game needs. Other fields are never read, so a later release may add any.
MOST_VALUES = dict.fromkeys(("header", "hands", "result", "head", "clock", "seal"), 500) | {
    "moves": 5000
}
CHARACTERS_PER_VALUE = 20


class Flaw(WordedError):
    """The first thing in a record that differs from what its seeds and moves give."""

    def __init__(self, code: Code, why: Message, move: int | None = None) -> None:
        super().__init__(Message("Move {move}: {why}", move=move, why=why) if move else why)
        self.code = code
        self.move = move


def tidied(record: Json) -> Json:
    """The record with `10.0` as `10`, the same number in RFC 8785. A padded one is a `Flaw`."""
    return record | {name: _tidied(name, record[name]) for name in MOST_VALUES if name in record}


def _tidied(name: str, part: Any) -> Any:
    values = MOST_VALUES[name]
    characters = values * CHARACTERS_PER_VALUE
    top = [part]
    waiting: list[Any] = [top]
    while waiting:
        inside = waiting.pop()
        for key, value in inside.items() if type(inside) is dict else enumerate(inside):
            kind = type(value)
            if kind is str:
                characters -= len(value)
            elif kind is float and value.is_integer() and abs(value) < 2**53:
                inside[key] = int(value)
            elif kind is list or kind is dict:
                values -= len(value)
                if values < 0:
                    raise _too_large(name)
                characters -= sum(map(len, value)) if kind is dict else 0
                inside[key] = value.copy()
                waiting.append(inside[key])
    if characters < 0:
        raise _too_large(name)
    return top[0]


def _too_large(name: str) -> Flaw:
    why = Message(
        "{field} is larger than in any game: the limit is {values} values "
        "and {characters} characters.",
        field=name,
        values=MOST_VALUES[name],
        characters=MOST_VALUES[name] * CHARACTERS_PER_VALUE,
    )
    return Flaw("bad_field", why)


def expect(code: Code, given: Json, field: str, right: Any, move: int | None = None) -> None:
    if field not in given:
        raise bad_field(field, move)
    found = given[field]
    if _same(found, right):
        return
    if field in ("hands", "payments") and isinstance(found, list) and len(found) == len(right):
        index = next(n for n in range(len(right)) if not _same(found[n], right[n]))
        field, found, right = f"{field}[{index}]", found[index], right[index]
    raise mismatch(code, field, found, right, move)


def mismatch(code: Code, field: str, found: object, right: object, move: int | None = None) -> Flaw:
    found, right = (json.dumps(value, sort_keys=True)[:600] for value in (found, right))
    why = Message(
        "{field} is {found} in the record, but should be {right}.",
        field=field,
        found=found,
        right=right,
    )
    return Flaw(code, why, move=move)


def _same(found: Any, right: Any) -> bool:
    """As JSON values: Python alone would take true for 1."""
    if isinstance(right, dict):
        return (
            isinstance(found, dict)
            and found.keys() == right.keys()
            and all(_same(found[key], right[key]) for key in right)
        )
    if isinstance(right, list):
        return (
            isinstance(found, list) and len(found) == len(right) and all(map(_same, found, right))
        )
    return type(found) is type(right) and found == right


def read(given: Any, field: str, kind: type, move: int | None = None) -> Any:
    if not isinstance(given, dict) or type(given.get(field)) is not kind:
        raise bad_field(field, move)
    return given[field]


def read_text(given: Any, field: str, longest: int, move: int | None = None) -> str:
    text: str = read(given, field, str, move)
    if len(text) > longest or re.search("[\ud800-\udfff]", text):
        raise bad_field(field, move)
    return text


def read_seat(given: Json, field: str, seats: int, move: int | None = None) -> int | None:
    if field in given and given[field] is None:
        return None
    seat: int = read(given, field, int, move)
    if not 0 <= seat < seats:
        raise bad_field(field, move)
    return seat


def bad_field(field: str, move: int | None = None) -> Flaw:
    why = Message("{field} is missing, or is not of the form that a record gives it.", field=field)
    return Flaw("bad_field", why, move=move)


def newer_format(format: str, latest: str) -> Flaw:
    why = Message(
        "The record's format, {format}, is newer than this version reads ({latest}). "
        "Upgrade to check it.",
        format=quoted(format),
        latest=latest,
    )
    return Flaw("unknown_format", why)
