"""Refunds and prizes: dropping entries from a locked tournament, cancelling or finishing it."""

from collections import Counter
from collections.abc import Sequence

from accounts.ledger import services as ledger
from accounts.services.locks import locked_players
from games.proof.tournaments import standings
from games.tournaments import notices
from games.tournaments.models import Entry, Status, Tournament, WhyCancelled
from games.tournaments.services import access, fees
from tienlen_service.plumbing import clock


def drop(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Before they have played, as if they had never entered."""
    fees.release(tournament, [*map(fees.of_entrant, entries)])
    Entry.objects.filter(id__in=[entry.id for entry in entries]).delete()
    tournament.entrants -= len(entries)


def cancel(tournament: Tournament, why: WhyCancelled) -> None:
    """Games in play go on to their ends, and are rated, but no longer count in it."""
    fees.release(tournament, fees.all_of(tournament))
    tournament.tables.filter(done=False).update(done=True)
    tournament.cancelled_because = why
    _close(tournament, Status.CANCELLED)
    notices.tell_all(tournament, notices.CANCELLED)


def finish(tournament: Tournament) -> None:
    """In one transaction, so the house never holds a fee or owes a prize."""
    entries = list(tournament.entries.order_by("number"))
    scores = {entry.number or 0: entry.score for entry in entries}
    prizes = standings.prizes(scores, tournament.prizes, tournament.pot)
    if tournament.entry_fee:
        _pay(tournament, list(zip(entries, prizes.values(), strict=True)))
    tournament.finished_at = clock.now()
    _close(tournament, Status.FINISHED)
    notices.tell_all(tournament, notices.FINISHED)


def _pay(tournament: Tournament, prizes: Sequence[tuple[Entry, int]]) -> None:
    id, amount, held = tournament.id, tournament.entry_fee, fees.all_of(tournament)
    everyone = [*(fee.payer_id for fee in held), *(entry.player_id for entry, _ in prizes)]
    with locked_players(everyone) as locked:
        fees.release(tournament, held)
        # One payment each, even from a player who came back as a substitute and paid again.
        times = Counter(fee.payer_id for fee in held)
        for payer, key in dict(held).items():
            ledger.pay_fee(locked[payer], amount=amount * times[payer], tournament=id, entry=key)
        for entry, prize in prizes:
            if prize:
                ledger.pay_prize(
                    locked[entry.player_id], amount=prize, tournament=id, entry=entry.id
                )
                entry.prize = prize
                entry.save(update_fields=["prize"])


def _close(tournament: Tournament, status: str) -> None:
    tournament.status, tournament.due_at = status, None
    access.save(tournament)
