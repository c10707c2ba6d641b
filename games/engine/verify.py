"""Checks a game's record with no trust in the server that wrote it."""

import json
import re
from typing import Any, Literal, NamedTuple, get_args

import rfc8785

from games.engine import chain, formats
from games.engine.cards import NAMES, names
from games.engine.deal import MAX_CLIENT_SEED, commitment_to, deal, shuffle
from games.engine.notation import Json, ResultJson, played_json, result_json
from games.engine.options import BadOption, read_rules
from games.engine.play import apply, played, start
from games.engine.refusals import Refusal
from games.engine.rules import MAX_SEATS, MIN_SEATS, Rules
from games.engine.state import Action, Move, State
from games.engine.wording import WordedError, as_message, quoted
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
    "unfinished",
    "result",
    "head",
    "seal",
]
UNREADABLE = ("not_a_record", "unknown_format")


class Flaw(WordedError):
    """The first thing in a record that differs from what its seeds and moves give."""

    def __init__(self, code: Code, en: str, vi: str | None = None, move: int | None = None) -> None:
        why = as_message(en, vi)
        super().__init__(Message("Move {move}: {why}", move=move, why=why) if move else why)
        self.code = code
        self.move = move


class Verified(NamedTuple):
    state: State
    hashes: list[str]
    """The header's hash, then each move's."""


def verify(record: Any) -> Verified:
    """Takes any JSON value. Raises `Flaw`, and nothing else, unless it is a valid record."""
    verified = replay(record)
    _check_result(record, result_json(verified.state.result, record["header"]["stake"]))
    return verified


def replay(record: Any) -> Verified:
    """All of `verify` but the result, so the game need not have ended."""
    header = _header(record)
    state = _dealt(record, header)
    try:
        hashes = [chain.first_hash(header)]
    except (rfc8785.CanonicalizationError, UnicodeError):
        raise _bad_field("header") from None
    for number, given in enumerate(_field(record, "moves", list), 1):
        move = _move(given, number, len(state.hands))
        try:
            before, state = state, apply(state, move)
        except Refusal as refusal:
            raise Flaw("illegal_move", *refusal.detail, number) from None
        derived = played_json(played(before, move, state))
        for field, value in derived.items():
            _expect("move", given, field, value, number)
        hashes.append(chain.next_hash(hashes[-1], given))
        _expect("hash", given, "hash", hashes[-1], number)
    # It is all that covers the header of a game with no moves.
    if "head" in record:
        _expect("head", record, "head", hashes[-1])
    return Verified(state, hashes)


def _header(record: Any) -> Json:
    header = record.get("header") if isinstance(record, dict) else None
    format = header.get("format") if isinstance(header, dict) else None
    if not (header and isinstance(format, str) and format.startswith("tienlen-record/")):
        why = Message(
            "This is not a Tiến Lên record: it has no header.format like tienlen-record/1."
        )
        raise Flaw("not_a_record", why)
    if format not in formats.FORMATS:
        why = Message(
            "The record's format, {format}, is newer than this version reads ({latest}). "
            "Upgrade to check it.",
            format=quoted(format),
            latest=list(formats.FORMATS)[-1],
        )
        raise Flaw("unknown_format", why)
    if not 0 <= _field(header, "stake", int) < 2**40:
        raise _bad_field("stake")
    return dict(header)


def _rules(header: Json) -> Rules:
    options, number = _field(header, "rules", dict), formats.FORMATS[header["format"]]
    try:
        rules = read_rules(options)
    except BadOption as error:
        why = Message("{name}: {why}", name="rules", why=error.detail.en)
        raise Flaw("bad_field", why) from None
    if options.keys() != set(formats.options_in(number)) or formats.needed_by(rules) > number:
        why = Message(
            "The rules must give every option of {format}, and no newer option or value.",
            format=header["format"],
        )
        raise Flaw("bad_field", why)
    return rules


def _dealt(record: Json, header: Json) -> State:
    rules = _rules(header)
    seats = _field(header, "seats", list)
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise _bad_field("seats")
    client_seeds = [_text(seat, "client_seed", MAX_CLIENT_SEED) for seat in seats]
    opener = _seat(header, "opener", len(seats))
    if not re.fullmatch("[0-9a-f]{64}", _field(record, "server_seed", str)):
        raise _bad_field("server_seed")
    seed = bytes.fromhex(record["server_seed"])
    if header.get("commitment") != commitment_to(seed):
        raise Flaw("commitment", Message("The server seed is not the one behind the commitment."))
    hands = deal(shuffle(seed, client_seeds), len(seats), rules, opener)
    _expect("hands", record, "hands", [names(hand) for hand in hands])
    return start(rules, hands, opener)


def _move(given: Any, number: int, seats: int) -> Move:
    cards, seat = _field(given, "cards", list, number), _seat(given, "seat", seats, number)
    _text(given, "at", 40, number)
    for field, sound in (
        ("seat", seat is not None),
        ("action", given.get("action") in get_args(Action)),
        ("cards", all(card in NAMES for card in cards)),
        ("by", given.get("by") in chain.MOVERS),
    ):
        if not sound:
            raise _bad_field(field, number)
    target = _seat(given, "target", seats, number)
    return Move(given["seat"], given["action"], tuple(map(NAMES.index, cards)), target)


def _check_result(record: Json, result: ResultJson | None) -> None:
    if result is None:
        raise Flaw("unfinished", Message("The moves stop before the game has ended."))
    given = _field(record, "result", dict)
    for field, value in result.items():
        _expect("result", given, field, value)


def _expect(code: Code, given: Json, field: str, right: Any, move: int | None = None) -> None:
    if field not in given:
        raise _bad_field(field, move)
    found = given[field]
    if _same(found, right):
        return
    if field in ("hands", "payments") and isinstance(found, list) and len(found) == len(right):
        index = next(n for n in range(len(right)) if not _same(found[n], right[n]))
        field, found, right = f"{field}[{index}]", found[index], right[index]
    found, right = (json.dumps(value, sort_keys=True)[:400] for value in (found, right))
    why = Message(
        "{field} is {found} in the record, but should be {right}.",
        field=field,
        found=found,
        right=right,
    )
    raise Flaw(code, why, move=move)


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


def _field(given: Any, field: str, kind: type, move: int | None = None) -> Any:
    if not isinstance(given, dict) or type(given.get(field)) is not kind:
        raise _bad_field(field, move)
    return given[field]


def _text(given: Any, field: str, longest: int, move: int | None = None) -> str:
    text: str = _field(given, field, str, move)
    if len(text) > longest or re.search("[\ud800-\udfff]", text):
        raise _bad_field(field, move)
    return text


def _seat(given: Json, field: str, seats: int, move: int | None = None) -> int | None:
    if field in given and given[field] is None:
        return None
    seat: int = _field(given, field, int, move)
    if not 0 <= seat < seats:
        raise _bad_field(field, move)
    return seat


def _bad_field(field: str, move: int | None = None) -> Flaw:
    why = Message("{field} is missing, or is not of the form that a record gives it.", field=field)
    return Flaw("bad_field", why, move=move)
