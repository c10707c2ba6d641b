"""A game's history and record, built from its rows."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, NotRequired, TypeAlias, TypedDict, cast, get_args

from msgspec import Meta

from games.engine import formats
from games.engine.cards import card_set, names, read_cards
from games.engine.deal import deal, shuffle
from games.engine.notation import ResultJson, RulesJson, result_json
from games.engine.play import start
from games.engine.shapes import SHAPES
from games.engine.state import Action, PlayedMove, State
from games.engine.state import Move as EngineMove
from games.engine.timekeeping import Clock, Timekeeper
from games.models import Game, Header, Move
from games.proof.seals import SealJson
from games.services.sittings import Sitting
from tienlen_service import sql
from tienlen_service.plumbing.clock import rfc3339
from tienlen_service.plumbing.http.answers import about, one_of

# Not a date-time, which a generated client would write back in another form.
HashedTime: TypeAlias = Annotated[
    str, about("An RFC 3339 time. It is hashed as written, so keep it as text.")
]
Id: TypeAlias = Annotated[str, Meta(extra_json_schema={"format": "uuid"})]


class RecordSeatJson(TypedDict):
    seat: int
    player_id: Id | None
    bot: str | None
    client_seed: str


class SealedClockJson(TypedDict):
    """The log holds a hash of these, so they can never gain a field."""

    turn_seconds: int
    reserve_seconds: int
    missed_turns: int


class RecordHeaderJson(TypedDict):
    format: str
    game: Id
    previous: Id | None
    started_at: HashedTime
    ruleset: str
    rules: RulesJson
    stake: int
    opener: int | None
    commitment: str
    seats: list[RecordSeatJson]
    clock: NotRequired[Annotated[SealedClockJson, about("From `tienlen-record/3` on.")]]


class MoveJson(TypedDict):
    number: int
    seat: int
    action: Annotated[str, one_of(get_args(Action))]
    cards: list[str]
    target: int | None
    by: Annotated[str, one_of(formats.MOVERS)]
    at: HashedTime
    hash: str
    shape: str | None
    trick: int
    ends_trick: Annotated[bool, about("Also true for a game's last move.")]


class RecordJson(TypedDict):
    """Enough to check a game with no server."""

    header: RecordHeaderJson
    names: Annotated[list[str | None], about("Today's, and not checked.")]
    server_seed: str
    hands: list[list[str]]
    moves: list[MoveJson]
    result: ResultJson
    head: str
    clock: NotRequired[SealedClockJson]
    seal: NotRequired[
        Annotated[SealJson, about("Ties the record to the public log. Every served record has it.")]
    ]


def first_state(sitting: Sitting) -> State:
    game, seats = sitting.game, sitting.seats
    deck = shuffle(bytes.fromhex(game.server_seed), [seat.client_seed for seat in seats])
    return start(sitting.rules, deal(deck, len(seats), sitting.rules, game.opener), game.opener)


def fix_header(sitting: Sitting) -> RecordHeaderJson:
    """At the deal. It is stored, so that no later release's formats or options change it."""
    header = header_for(sitting)
    Header.objects.create(game=sitting.game, json=json.dumps(header, separators=(",", ":")))
    return header


def header_for(sitting: Sitting) -> RecordHeaderJson:
    """The header that this game would get if it were dealt by today's code."""
    game = sitting.game
    assert game.started_at is not None
    return {
        "format": formats.LATEST,
        "game": str(game.id),
        "previous": str(game.previous_id) if game.previous_id else None,
        "started_at": rfc3339(game.started_at),
        "ruleset": game.ruleset,
        "rules": sitting.rules.as_options(),
        "stake": game.stake,
        "opener": game.opener,
        "commitment": game.commitment,
        "seats": [
            {
                "seat": seat.number,
                "player_id": str(seat.player_id) if seat.player_id else None,
                "bot": seat.bot or None,
                "client_seed": seat.client_seed,
            }
            for seat in sitting.seats
        ],
        "clock": clock_of(game),
    }


def clock_of(game: Game) -> SealedClockJson:
    return {
        "turn_seconds": game.turn_seconds,
        "reserve_seconds": game.reserve_seconds,
        "missed_turns": game.missed_turns,
    }


def recorded_mover(game: Game, by: str) -> str:
    """Formats 1 and 2 have only `timeout` for a resignation that the service makes."""
    if by in formats.RESIGNERS and not formats.binds_clock(json.loads(game.header.json)["format"]):
        return "timeout"
    return by


def time_at(sitting: Sitting, now: datetime) -> datetime:
    """The record's time. It is `now`, unless the machine's clock has stepped back.

    Then it goes on from where it was at the pace of the turn, so that turns can still run out.
    """
    game = sitting.game
    latest = game.moved_at or cast(datetime, game.started_at)
    if latest <= now or game.turn_started_at is None:
        return now
    return max(latest, timekeeper_of(sitting).turn_started_at + (now - game.turn_started_at))


def timekeeper_of(sitting: Sitting) -> Timekeeper:
    """The clock as a verifier of the record will count it."""
    game = sitting.game
    assert game.started_at is not None
    keeper = Timekeeper(Clock(**clock_of(game)), first_state(sitting), game.started_at)
    for row in moves_of(sitting):
        move = EngineMove(row.seat, cast(Action, row.action), read_cards(row.cards), row.target)
        keeper.follow(move, row.by, row.at)
    return keeper


def move_json(move: Move) -> MoveJson:
    return {
        "number": move.number,
        "seat": move.seat,
        "action": move.action,
        "cards": move.cards.split(),
        "target": move.target,
        "by": move.by,
        "at": rfc3339(move.at),
        "hash": move.hash.hex(),
        "shape": move.shape or None,
        "trick": move.trick,
        "ends_trick": move.ends_trick,
    }


def moves_of(sitting: Sitting, *, after: int = 0) -> list[Move]:
    """Up to the sitting's own state, even if the game has gone on since it was loaded."""
    if after >= sitting.move_count:
        return []
    return sql.read_moves(sitting.game.id, after=after, up_to=sitting.move_count)


def history_of(sitting: Sitting) -> list[PlayedMove]:
    return [
        PlayedMove(
            number=move.number,
            seat=move.seat,
            action=cast(Action, move.action),
            cards=card_set(read_cards(move.cards)),
            target=move.target,
            shape=SHAPES.get(move.shape),
            trick=move.trick,
            ends_trick=move.ends_trick,
        )
        for move in moves_of(sitting)
    ]


def record_of(sitting: Sitting, moves: Iterable[Move]) -> RecordJson:
    """It holds the seed and every hand, so only a finished game's may leave the service."""
    return {
        "header": json.loads(sitting.game.header.json),
        "names": [seat.player.username if seat.player else None for seat in sitting.seats],
        "server_seed": sitting.game.server_seed,
        "hands": [names(hand) for hand in first_state(sitting).hands],
        "moves": [move_json(move) for move in moves],
        "result": cast(ResultJson, result_json(sitting.state.result, sitting.game.stake)),
        "head": sitting.game.head,
    }
