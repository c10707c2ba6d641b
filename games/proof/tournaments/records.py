"""A tournament's record: its form, and what the service signs of it."""

import hashlib
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypedDict

import rfc8785
from msgspec import Meta

from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.proof.tournaments import standings
from games.proof.tournaments.standings import (
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    MOST_GAMES_A_ROUND,
    MOST_ROUNDS,
    Score,
)

PREFIX = "tienlen-tournament/"
FIRST_FORMAT, FORMAT = f"{PREFIX}1", f"{PREFIX}2"
_SIGNED = ("name", "commitment", "seed", "terms", "entrants", "rounds", "standings", "prizes")
_SIGNED_IF_THERE = ("renewals", "description")

ChangeKind: TypeAlias = Literal["left", "removed", "substituted", "entered"]
Hash: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]


class TournamentClockJson(TypedDict):
    turn_seconds: int
    reserve_seconds: int
    missed_turns: int


class TournamentRecordTermsJson(TypedDict):
    ruleset: str
    rules: dict[str, Any]
    players: Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)]
    clock: TournamentClockJson
    holidays: bool
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    games_per_round: Annotated[int, Meta(ge=1, le=MOST_GAMES_A_ROUND)]
    entry_fee: Annotated[int, Meta(ge=0)]
    prizes: Annotated[list[Annotated[int, Meta(ge=1, le=100)]], Meta(min_length=1, max_length=100)]
    bot: Annotated[str | None, Meta(description="Null if short tables play short.")]
    late_entry: NotRequired[bool]
    holiday_days: NotRequired[
        Annotated[int, Meta(ge=0, description="Absent from one that release 1.1.0 opened.")]
    ]


class EntrantJson(TypedDict):
    """One who entered before the start. Entries are numbered from 1, in order of `player_id`."""

    entry: int
    player_id: str
    client_seed: str


class DrawnTableJson(TypedDict):
    table: int
    seats: Annotated[list[int | None], Meta(description="Entries, by seat. Null is a bot.")]
    games: list[str]


class EntryChangeJson(TypedDict):
    """`removed` is a suspended or deleted account, and `entered` a late entry.

    `player_id` holds the entry from then on.
    """

    entry: int
    kind: ChangeKind
    player_id: str
    fee: NotRequired[Annotated[int, Meta(ge=0, description="What a newcomer paid into the pot.")]]


class RenewalJson(TypedDict):
    """A seed that took over after a restore, for all that had yet to be drawn or dealt."""

    commitment: Hash
    seed: Hash
    round: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    from_games: Annotated[
        list[Annotated[int, Meta(ge=1, le=MOST_GAMES_A_ROUND + 1)]],
        Meta(description="Each table's next game in that round. Empty if it was yet to be drawn."),
    ]


class DrawnRoundJson(TypedDict):
    round: int
    tables: list[DrawnTableJson]
    bye: NotRequired[Annotated[int, Meta(description="The entry that sat the round out.")]]
    changes: Annotated[list[EntryChangeJson], Meta(description="Made when the round had ended.")]


class FinalStandingJson(TypedDict):
    rank: int
    entry: int
    player_id: str
    stakes: int
    games: int
    wins: int
    withdrawn: bool
    prize: int


class PrizeJson(TypedDict):
    entry: int
    player_id: str
    amount: int


class TournamentSignatureJson(TypedDict):
    key: str
    note: str


class TournamentSummaryJson(TypedDict):
    """All of the record but its games."""

    format: str
    id: str
    name: str
    description: NotRequired[str]
    names: Annotated[dict[str, str | None], Meta(description="Today's, by id, and not checked.")]
    commitment: Hash
    seed: Hash
    renewals: NotRequired[Annotated[list[RenewalJson], Meta(max_length=1000)]]
    terms: TournamentRecordTermsJson
    entrants: Annotated[
        list[EntrantJson], Meta(min_length=FEWEST_ENTRANTS, max_length=MOST_ENTRANTS)
    ]
    rounds: Annotated[list[DrawnRoundJson], Meta(max_length=MOST_ROUNDS)]
    standings: Annotated[list[FinalStandingJson], Meta(max_length=MOST_ENTRANTS)]
    prizes: list[PrizeJson]
    signature: TournamentSignatureJson
    endorsements: NotRequired[
        Annotated[list[str], Meta(description="By which earlier keys vouch for the signing key.")]
    ]


def standings_json(
    scores: Mapping[int, Score], holders: Mapping[int, str], prizes: Mapping[int, int]
) -> list[FinalStandingJson]:
    return [
        {
            "rank": rank,
            "entry": entry,
            "player_id": holders[entry],
            "stakes": scores[entry].stakes,
            "games": scores[entry].games,
            "wins": scores[entry].wins,
            "withdrawn": scores[entry].withdrawn,
            "prize": prizes[entry],
        }
        for entry, rank in standings.ranks(scores).items()
    ]


def prizes_json(final: list[FinalStandingJson]) -> list[PrizeJson]:
    return [
        {"entry": row["entry"], "player_id": row["player_id"], "amount": row["prize"]}
        for row in final
        if row["prize"]
    ]


def changes_in(record: TournamentSummaryJson) -> list[EntryChangeJson]:
    return [change for round in record["rounds"] for change in round["changes"]]


def entries_in(record: TournamentSummaryJson) -> list[int]:
    """Their numbers, the late ones' too."""
    late = (change for change in changes_in(record) if change["kind"] == "entered")
    return [*(e["entry"] for e in record["entrants"]), *(change["entry"] for change in late)]


def payers(record: TournamentSummaryJson) -> list[str]:
    """A player's id for each fee in the pot."""
    newcomers = (change for change in changes_in(record) if "fee" in change)
    return [*(e["player_id"] for e in record["entrants"]), *(n["player_id"] for n in newcomers)]


def needs_second_format(record: Mapping[str, Any]) -> bool:
    terms = record["terms"]
    has_new_terms = "late_entry" in terms or terms["bot"] is None
    return has_new_terms or any(field in record for field in _SIGNED_IF_THERE)


def signed_lines(record: Mapping[str, Any]) -> list[str]:
    """The games are left to their own seals."""
    fields = [*_SIGNED, *(field for field in _SIGNED_IF_THERE if field in record)]
    signed = rfc8785.dumps({field: record[field] for field in fields})
    return [record["format"], record["id"], hashlib.sha256(signed).hexdigest()]
