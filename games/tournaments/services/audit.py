"""Checks each tournament's fees and prizes, and replays each finished one from its seed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Exists, OuterRef

from accounts.ledger.models import Transfer
from games.engine.deal import commitment_to
from games.engine.flaws import Flaw
from games.models import Game
from games.proof.tournaments import replay
from games.proof.tournaments.records import TournamentClockJson
from games.services import sittings
from games.services.records import header_for
from games.services.sittings import Sitting
from games.tournaments.models import Entry, Status, Tournament
from games.tournaments.services import dealing, fees, records
from tienlen_service.plumbing.db.transactions import snapshot

Kind = Transfer.Kind


def faults() -> Iterator[str]:
    for id in list(Tournament.objects.order_by("id").values_list("id", flat=True)):
        try:
            with snapshot():
                tournament = Tournament.objects.get(id=id)
                found = list(_row_faults(tournament))
            yield from (f"tournament {id}: {fault}" for fault in found)
            if tournament.status == Status.FINISHED:
                _replay(tournament)
        except Flaw as flaw:
            yield f"tournament {id}: {flaw}"
        except Exception as error:
            # An edited row can hold anything, and must not stop the audit of the others.
            yield f"tournament {id}: its rows cannot be read ({type(error).__name__})"
    gone = ~Exists(Tournament.objects.filter(id=OuterRef("tournament")))
    for model in (Transfer, Game):
        strays = model.objects.filter(gone, tournament__isnull=False)
        for named in strays.values_list("tournament", flat=True).distinct():
            yield f"tournament {named}: it is gone, but a {model._meta.model_name} names it"


def _row_faults(tournament: Tournament) -> Iterator[str]:
    entries = list(tournament.entries.order_by("number"))
    if commitment_to(bytes.fromhex(tournament.seed)) != tournament.commitment:
        yield "its seed is not the one behind its commitment"
    if any(commitment_to(bytes.fromhex(r["seed"])) != r["commitment"] for r in tournament.renewals):
        yield "a renewed seed is not the one behind its commitment"
    yield from _substitute_faults(tournament, entries)
    yield from _event_faults(tournament, entries)
    if tournament.entrants != len(entries):
        yield f"it counts {tournament.entrants} entrants, but has {len(entries)}"
    if tournament.started_at and tournament.header.json != records.header_for(tournament, entries):
        yield "its terms or entrants are not those that it started with"
    dealt = Game.objects.filter(tournament=tournament.id).values_list("id", flat=True)
    named = tournament.tables.values_list("games", flat=True)
    if {*map(str, dealt)} != {id for games in named for id in games}:
        yield "its tables do not name exactly its games"
    yield from _ledger_faults(tournament, entries)


def _event_faults(tournament: Tournament, entries: Sequence[Entry]) -> Iterator[str]:
    came_in = tournament.changes.filter(kind="entered").values_list("entry", "player")
    if set(came_in) != {(e.number, e.entrant_id) for e in entries if e.late and e.number}:
        yield "its late entries are not those that came in"
    may_wait = tournament.takes_late_entries or tournament.status == Status.CANCELLED
    if not may_wait and any(entry.is_waiting for entry in entries):
        yield "a late entry waits that can no longer come in"
    if tournament.next and (tournament.status == Status.OPEN or not tournament.repeat):
        yield "it has a next week's, which it should not have opened"


def _substitute_faults(tournament: Tournament, entries: Sequence[Entry]) -> Iterator[str]:
    paid = tournament.changes.filter(kind="substituted").exclude(fee=None)
    came_in = list(paid.values_list("player", flat=True))
    due = [(id, True) for id in came_in] + [(e.substitute_id, False) for e in entries if e.accepted]
    found = tournament.substitute_fees.values_list("player", "in_pot")
    if Counter(found) != Counter(due) or tournament.substitutes != len(came_in):
        yield "its substitutes' fees do not match its substitutes"


def _ledger_faults(tournament: Tournament, entries: Sequence[Entry]) -> Iterator[str]:
    fee, held, paid = tournament.entry_fee, Counter[Any](), Counter[Any]()
    for t in Transfer.objects.filter(tournament=tournament.id):
        if t.kind == Kind.PAYMENT:
            paid[t.reason, t.payer_id, t.payee_id, t.amount] += 1
        elif t.kind in (Kind.HOLD, Kind.RELEASE) and t.amount in (fee, *tournament.former_fees):
            held[t.payer_id or t.payee_id] += t.amount if t.kind == Kind.HOLD else -t.amount
        else:
            yield f"transfer {t.pk} is not a fee's hold, its release or a payment"
    payers = [each.payer_id for each in fees.all_of(tournament)]
    owed = {payer: fee * times for payer, times in Counter(payers).items()}
    if held != Counter({} if tournament.has_ended else owed):
        yield "its holds and releases do not match its entrants"
    taken = [("entry_fee", payer, None, amount) for payer, amount in owed.items()]
    prizes = [("prize", None, entry.player_id, entry.prize) for entry in entries]
    due = [*taken, *prizes] if tournament.status == Status.FINISHED else []
    if paid != Counter(payment for payment in due if payment[-1]):
        yield "its fees and prizes in the ledger are not those of its standings"


def _replay(tournament: Tournament) -> None:
    """Each game's own history is checked by the audit of the games."""
    summary = records.unsigned_summary(tournament)
    tables = (sittings.with_seats(games) for games in records.games_in(summary))
    replay.check_start(summary)
    replay.Replay(summary, (_played(sitting) for batch in tables for sitting in batch)).run()


def _played(sitting: Sitting) -> replay.Played:
    game, result = sitting.game, sitting.state.result
    assert result is not None
    clock = {name: getattr(game, name) for name in TournamentClockJson.__annotations__}
    return replay.Played(
        header_for(sitting),
        game.server_seed,
        clock,
        sitting.rules,
        result,
        dealing.resignations(game),
    )
