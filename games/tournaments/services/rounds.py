"""A tournament runs itself: it starts, seats each round, and goes on when the round is over.

Each step is a short transaction that looks at the rows afresh, so `run` is safe early, late,
twice at once, or cut short anywhere.
"""

from uuid import UUID

from games.backups.services import copies
from games.proof.tournaments import seating, standings
from games.proof.tournaments.records import ChangeKind
from games.proof.tournaments.seeds import Seeds
from games.proof.tournaments.standings import FEWEST_ENTRANTS, Score
from games.tournaments import notices
from games.tournaments.models import Entry, Header, Status, Table, Tournament
from games.tournaments.services import (
    access,
    dealing,
    endings,
    latecomers,
    opening,
    records,
    substitutes,
)
from tienlen_service.plumbing import clock


def run(*, tournament_id: UUID) -> None:
    tournament = access.load(tournament_id)
    if tournament.status == Status.OPEN:
        _start_or_expire(tournament_id)
    elif tournament.status == Status.ACTIVE:
        seeds = Seeds(tournament.seed, tournament.header.json, tournament.renewals)
        if not tournament.tables.filter(round=tournament.round).exists():
            _seat(tournament, seeds)
        dealing.attend_tables(tournament_id, seeds)
        _end_round_or_wait(tournament_id)


def begin(tournament: Tournament) -> bool:
    """Start a locked tournament, unless it has too few entrants."""
    entries = sorted(tournament.entries.select_related("player"), key=lambda e: str(e.player_id))
    present = [entry for entry in entries if entry.player.is_active]
    if len(present) < FEWEST_ENTRANTS:
        return False
    endings.drop(tournament, [entry for entry in entries if not entry.player.is_active])
    for number, entry in enumerate(present, 1):
        entry.number = number
    Entry.objects.bulk_update(present, ["number"])
    Header.objects.create(tournament=tournament, json=records.header_for(tournament, present))
    tournament.status, tournament.started_at = Status.ACTIVE, clock.now()
    opening.open_next(tournament)
    _next_round(tournament)
    notices.tell_all(tournament, notices.STARTED)
    return True


def _start_or_expire(id: UUID) -> None:
    with access.locked(id) as tournament:
        due_at = tournament.starts_at or tournament.expires_at
        is_due = tournament.status == Status.OPEN and due_at and due_at <= clock.now()
        if is_due and not (tournament.starts_at and begin(tournament)):
            opening.open_next(tournament)
            endings.cancel(tournament, "too_few" if tournament.starts_at else "expired")


def _next_round(tournament: Tournament) -> None:
    tournament.round += 1
    if not tournament.takes_substitutes:
        tournament.entries.exclude(substitute=None).update(substitute=None)
    access.run_soon(tournament)
    access.save(tournament)


def _seat(tournament: Tournament, seeds: Seeds) -> None:
    """The search holds no lock: between rounds, nothing that it reads can change."""
    round = tournament.round
    earlier = list(tournament.tables.filter(round__lt=round).values_list("seats", flat=True))
    playing = standings.playing(_scores(tournament))
    # If a concurrent run has been quicker, these may be a later round's scores.
    if len(playing) < FEWEST_ENTRANTS:
        return
    seed, bots = seeds.of_draw(round), tournament.bot is not None
    drawn, bye = seating.draw_round(seed, playing, tournament.players, earlier, bots=bots)
    with access.locked(tournament.id) as current:
        # After a renewal it stays due, and the next run draws from the new seed.
        is_current = current.status == Status.ACTIVE and current.renewals == seeds.renewals
        if is_current and not current.tables.filter(round=round).exists():
            copies.guard_deal()
            Table.objects.bulk_create(
                Table(tournament=current, round=round, number=number, seats=seats)
                for number, seats in enumerate(drawn, 1)
            )
            if bye:
                current.byes[str(round)] = bye
            access.keep_due(current)
            access.save(current)
            notices.tell_playing(current, notices.ROUND_STARTED)


def _end_round_or_wait(id: UUID) -> None:
    with access.locked(id) as tournament:
        tables = tournament.tables.filter(round=tournament.round)
        # A round that is not seated yet is being seated by a concurrent run, and stays due.
        if tournament.status != Status.ACTIVE or not tables.exists():
            return
        if dealing.waiting_tables().filter(tournament=tournament).exists():
            access.run_soon(tournament)
        elif tables.filter(done=False).exists():
            tournament.due_at = None
        else:
            _end_round(tournament)
        tournament.save(update_fields=["due_at"])


def _end_round(tournament: Tournament) -> None:
    _withdraw_leavers(tournament)
    substitutes.bring_in(tournament)
    latecomers.bring_in(tournament)
    if standings.goes_on(_scores(tournament), played=tournament.round, rounds=tournament.rounds):
        _next_round(tournament)
    else:
        endings.finish(tournament)


def _withdraw_leavers(tournament: Tournament) -> None:
    is_last = tournament.round == tournament.rounds
    playing = tournament.entries.filter(withdrawn=False).exclude(number=None)
    for entry in playing.select_related("player").order_by("number"):
        if not entry.player.is_active or (entry.leaving and not is_last):
            kind: ChangeKind = "left" if entry.player.is_active else "removed"
            entry.leaving = False
            entry.set_score(entry.score.after_change(kind))
            tournament.record_change(entry, kind)


def _scores(tournament: Tournament) -> dict[int, Score]:
    rows = tournament.entries.exclude(number=None).values_list("number", *Score._fields)
    return {number: Score(*score) for number, *score in rows}
