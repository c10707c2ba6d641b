"""Checks a game's record with no trust in the server that wrote it."""

import re
from typing import Any, NamedTuple

import rfc8785

from games.engine import chain, flaws, formats, timeouts
from games.engine.cards import NAMES, names
from games.engine.deal import MAX_CLIENT_SEED, commitment_to, deal, shuffle
from games.engine.flaws import Code, Flaw, bad_field, expect, read, read_seat, read_text, tidied
from games.engine.notation import Json, ResultJson, played_json, result_json
from games.engine.options import BadOption, read_rules
from games.engine.play import apply, played, start
from games.engine.refusals import Refusal
from games.engine.rules import MAX_SEATS, MIN_SEATS, Rules
from games.engine.state import ACTIONS, Move, PlayedMove, State
from games.engine.wording import quoted
from tienlen_service.plumbing.messages import Message

UNREADABLE = ("not_a_record", "unknown_format")


class Verified(NamedTuple):
    state: State
    hashes: list[str]
    """The header's hash, then each move's."""
    history: list[PlayedMove]


def verify(record: Any) -> Verified:
    """Takes any JSON value. Raises `Flaw`, and nothing else, unless it is a valid record."""
    record = _received(record)
    verified = _replay(record)
    _check_result(record, result_json(verified.state.result, record["header"]["stake"]))
    return verified


def replay(record: Any) -> Verified:
    """All of `verify` but the result, so the game need not have ended."""
    return _replay(_received(record))


def warnings_about(record: Json) -> list[Flaw]:
    """For a valid record of a format that does not bind its clock: timeouts that do not fit it."""
    record = _received(record)
    header = record["header"]
    if formats.binds_clock(header["format"]) or "clock" not in record:
        return []
    moves = [_move(given, n, header) for n, given in enumerate(record["moves"], 1)]
    try:
        clock = timeouts.read_clock(record)
        return list(timeouts.unfair(record, clock, _dealt(record, header), moves))
    except Flaw as unreadable:
        return [unreadable]


def _replay(record: Json) -> Verified:
    header = record["header"]
    if not 0 <= read(header, "stake", int) < 2**40:
        raise bad_field("stake")
    state = dealt = _dealt(record, header)
    hashes, moves, history = [_first_hash(header)], [], []
    for number, given in enumerate(read(record, "moves", list), 1):
        move = _move(given, number, header)
        moves.append(move)
        try:
            before, state = state, apply(state, move)
        except Refusal as refusal:
            raise Flaw("illegal_move", refusal.detail, number) from None
        history.append(played(before, move, state))
        for field, value in played_json(history[-1]).items():
            expect("move", given, field, value, number)
        hashes.append(chain.next_hash(hashes[-1], given))
        _expect_hash("hash", given, hashes[-1], [given["at"], header.get("started_at")], number)
    # It is all that covers the header of a game with no moves.
    if "head" in record:
        _expect_hash("head", record, hashes[-1], [header.get("started_at")])
    if formats.binds_clock(header["format"]):
        _check_clock(record, dealt, moves)
    return Verified(state, hashes, history)


def _check_clock(record: Json, dealt: State, moves: list[Move]) -> None:
    clock = timeouts.read_clock(record["header"])
    timeouts.check_order(timeouts.read_times(record))
    if flaw := next(timeouts.unfair(record, clock, dealt, moves), None):
        raise flaw
    # The copy beside the header is the one that a seal covers.
    if "clock" in record:
        expect("seal" if record.get("seal") else "clock", record, "clock", clock._asdict())


def _received(record: Any) -> Json:
    header = record.get("header") if isinstance(record, dict) else None
    format = header.get("format") if isinstance(header, dict) else None
    if not (header and isinstance(format, str) and format.startswith("tienlen-record/")):
        why = Message(
            "This is not a Tiến Lên record: it has no header.format like tienlen-record/1."
        )
        raise Flaw("not_a_record", why)
    if format not in formats.FORMATS:
        raise flaws.newer_format(format, formats.LATEST)
    return tidied(record)


def _first_hash(header: Json) -> str:
    try:
        return chain.first_hash(header)
    except (rfc8785.CanonicalizationError, UnicodeError):
        raise bad_field("header") from None


def _rules(header: Json) -> Rules:
    options, format = read(header, "rules", dict), header["format"]
    try:
        rules = read_rules(options)
    except BadOption as error:
        why = Message("{name}: {why}", name="rules", why=error.detail)
        raise Flaw("bad_field", why) from None
    if not formats.fits(format, options):
        why = Message(
            "The rules must give every option of {format}, and no newer option or value.",
            format=format,
        )
        raise Flaw("bad_field", why)
    return rules


def _dealt(record: Json, header: Json) -> State:
    rules = _rules(header)
    seats = read(header, "seats", list)
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise bad_field("seats")
    opener = read_seat(header, "opener", len(seats))
    if not re.fullmatch("[0-9a-f]{64}", read(record, "server_seed", str)):
        raise bad_field("server_seed")
    seed = bytes.fromhex(record["server_seed"])
    if header.get("commitment") != commitment_to(seed):
        raise Flaw("commitment", Message("The server seed is not the one behind the commitment."))
    try:
        client_seeds = [read_text(seat, "client_seed", MAX_CLIENT_SEED) for seat in seats]
        hands = deal(shuffle(seed, client_seeds), len(seats), rules, opener)
        expect("hands", record, "hands", [names(hand) for hand in hands])
    except Flaw as flaw:
        # Only letters beyond ASCII can be garbled, and one that is lost becomes a question mark.
        fragile = [s for s in seats if re.search(r"[^\0-\x7f]|\?", read(s, "client_seed", str))]
        if not (fragile and _header_has_changed(record)):
            raise
        why = Message(
            "The client seeds do not give these hands, and the header has changed since the game. "
            "The likely cause is an editor that saved the accents in {seeds} in another encoding "
            "or Unicode form. Download the record again, and check it without opening it.",
            seeds=", ".join(quoted(seat["client_seed"]) for seat in fragile),
        )
        raise Flaw(flaw.code, why) from None
    return start(rules, hands, opener)


def _header_has_changed(record: Json) -> bool:
    header, moves = record["header"], read(record, "moves", list)
    try:
        first = _first_hash(header)
    except Flaw:
        return True
    if not moves:
        return record.get("head") != first
    _move(moves[0], 1, header)
    return bool(moves[0].get("hash") != chain.next_hash(first, moves[0] | {"number": 1}))


def _move(given: Any, number: int, header: Json) -> Move:
    seats = len(header["seats"])
    cards, seat = read(given, "cards", list, number), read_seat(given, "seat", seats, number)
    read_text(given, "at", 40, number)
    for field, sound in (
        ("seat", seat is not None),
        ("action", given.get("action") in ACTIONS),
        ("cards", len(cards) <= len(NAMES) and all(card in NAMES for card in cards)),
        ("by", _is_mover(given.get("by"), given.get("action"), header["format"])),
    ):
        if not sound:
            raise bad_field(field, number)
    target = read_seat(given, "target", seats, number)
    return Move(given["seat"], given["action"], tuple(map(NAMES.index, cards)), target)


def _is_mover(by: object, action: object, format: str) -> bool:
    if by in formats.RESIGNERS:
        return action == "resign" and formats.binds_clock(format)
    return by in formats.MOVERS


def _expect_hash(
    field: Code, given: Json, right: str, times: list[object], move: int | None = None
) -> None:
    if given.get(field) == right:
        return
    for time in times:
        if isinstance(time, str) and not timeouts.TIME_AS_HASHED.fullmatch(time):
            why = Message(
                "The hash differs. The likely cause is a program that wrote the time {time} in "
                "another form, as times are hashed as written. Download the record again.",
                time=quoted(time),
            )
            raise Flaw(field, why, move=move)
    expect(field, given, field, right, move)


def _check_result(record: Json, result: ResultJson | None) -> None:
    if result is None:
        raise Flaw("unfinished", Message("The moves stop before the game has ended."))
    given = read(record, "result", dict)
    for field, value in result.items():
        expect("result", given, field, value)
