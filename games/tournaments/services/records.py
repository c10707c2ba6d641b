"""A finished tournament's record, built from its rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from accounts.ledger.models import Transfer
from accounts.models import Player
from games.engine.notation import Json
from games.log.services import appending, keys, seals
from games.models import Game
from games.proof.tournaments import records
from games.proof.tournaments.records import DrawnRoundJson, TournamentSummaryJson
from games.tournaments.models import Entry, Status, SubstituteFee, Tournament
from tienlen_service.plumbing.http.answers import encode, json_array

_GAMES_A_BATCH = 20


def header_for(tournament: Tournament, entries: Sequence[Entry]) -> Json:
    def columns(*names: str) -> Json:
        return {name: getattr(tournament, name) for name in names}

    return {
        "id": str(tournament.id),
        "terms": {
            **columns("ruleset", "rules", "players", "holidays", "rounds", "games_per_round"),
            **columns("entry_fee", "prizes", "bot"),
            **(columns("holiday_days") if tournament.holiday_days is not None else {}),
            **(columns("late_entry") if tournament.late_entry else {}),
            "clock": columns("turn_seconds", "reserve_seconds", "missed_turns"),
        },
        "entrants": [
            {"entry": e.number, "player_id": str(e.entrant_id), "client_seed": e.client_seed}
            for e in entries
            if not e.late
        ],
    }


def unsigned_summary(tournament: Tournament) -> Any:
    """It holds the seed, so only a finished tournament's may leave the service."""
    entries = {entry.number or 0: entry for entry in tournament.entries.all()}
    final = records.standings_json(
        {number: entry.score for number, entry in entries.items()},
        {number: str(entry.player_id) for number, entry in entries.items()},
        {number: entry.prize for number, entry in entries.items()},
    )
    everyone = Player.objects.filter(
        Q(id__in=tournament.entries.values("entrant"))
        | Q(id__in=tournament.changes.values("player"))
    )
    # One that 1.1.0 opened keeps the first format, unless it holds what that cannot say.
    news = (tournament.renewals, tournament.substitutes, tournament.description)
    is_new = tournament.holiday_days is not None or any(news)
    return {
        "format": records.FORMAT if is_new else records.FIRST_FORMAT,
        "name": tournament.name,
        **({"description": tournament.description} if tournament.description else {}),
        **tournament.header.json,
        "names": {str(id): name for id, name in everyone.values_list("id", "username")},
        "commitment": tournament.commitment,
        "seed": tournament.seed,
        **({"renewals": tournament.renewals} if is_new else {}),
        "rounds": _rounds(tournament),
        "standings": final,
        "prizes": records.prizes_json(final),
    }


def summary_of(tournament: Tournament) -> TournamentSummaryJson:
    summary: TournamentSummaryJson = unsigned_summary(tournament)
    signer = appending.signer()
    note = signer.sign(records.signed_lines(summary))
    summary["signature"] = {"key": str(signer.key), "note": note}
    if endorsements := keys.endorsements_of(signer.key):
        summary["endorsements"] = endorsements
    return summary


def record_chunks(summary: TournamentSummaryJson) -> Iterator[bytes]:
    """The whole record as JSON, a few games at a time: it can hold 38,400."""
    yield encode(summary).removesuffix(b"}") + b',"games":'
    yield from json_array(map(seals.sealed_records, games_in(summary)))
    yield b"}"


def games_in(summary: TournamentSummaryJson) -> Iterator[list[Game]]:
    """In batches, in the order in which the rounds name them."""
    tables = [table for round in summary["rounds"] for table in round["tables"]]
    ids = [UUID(id) for table in tables for id in table["games"]]
    for first in range(0, len(ids), _GAMES_A_BATCH):
        batch = ids[first : first + _GAMES_A_BATCH]
        games = Game.objects.in_bulk(batch)
        yield [games[id] for id in batch]


def exported(*, player_id: UUID, last_transfer: int) -> Iterator[tuple[str, list[bytes]]]:
    """The summary of each tournament that the player paid for or finished."""
    mine = Entry.objects.filter(Q(entrant=player_id) | Q(player=player_id))
    as_substitute = SubstituteFee.objects.filter(player=player_id)
    finished = Tournament.objects.filter(
        Q(id__in=mine.values("tournament")) | Q(id__in=as_substitute.values("tournament")),
        status=Status.FINISHED,
    )
    for id in list(finished.order_by("finished_at").values_list("id", flat=True)):
        # One that ended in mid-export has payments that the exported ledger lacks.
        paid = Transfer.objects.filter(Q(payer=player_id) | Q(payee=player_id), tournament=id)
        if not paid.filter(id__gt=last_transfer).exists():
            yield f"tournaments/{id}.json", [encode(summary_of(finished.get(id=id)))]


def _rounds(tournament: Tournament) -> list[DrawnRoundJson]:
    tables: dict[int, list[Any]] = defaultdict(list)
    changes: dict[int, list[Any]] = defaultdict(list)
    for table in tournament.tables.order_by("round", "number"):
        drawn = {"table": table.number, "seats": table.seats, "games": table.games}
        tables[table.round].append(drawn)
    for change in tournament.changes.order_by("id"):
        made = {"entry": change.entry, "kind": change.kind, "player_id": str(change.player_id)}
        changes[change.round].append(made if change.fee is None else made | {"fee": change.fee})
    rounds: list[DrawnRoundJson] = [
        {"round": n, "tables": tables[n], "changes": changes[n]} for n in tables
    ]
    for round, entry in tournament.byes.items():
        rounds[int(round) - 1]["bye"] = entry
    return rounds
