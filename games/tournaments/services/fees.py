"""The fees that a tournament holds, its entrants' and its substitutes'. It must be locked."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.services.locks import locked_players
from games.tournaments.models import Entry, SubstituteFee, Tournament


class Fee(NamedTuple):
    payer_id: UUID
    key: str
    """Tells it apart, in the ledger, from the tournament's other fees."""


def of_entrant(entry: Entry) -> Fee:
    return Fee(entry.entrant_id, str(entry.id))


def of_substitute(row: SubstituteFee) -> Fee:
    return Fee(row.player_id, f"substitute:{row.id}")


def all_of(tournament: Tournament) -> list[Fee]:
    return [
        *map(of_entrant, tournament.entries.order_by("number", "id")),
        *map(of_substitute, tournament.substitute_fees.order_by("id")),
    ]


def hold(tournament: Tournament, fee: Fee, payer: Player) -> None:
    """The payer must be locked."""
    ledger.hold_fee(payer, amount=tournament.entry_fee, tournament=tournament.id, entry=fee.key)


def release(tournament: Tournament, fees: Sequence[Fee]) -> None:
    id, amount = tournament.id, tournament.entry_fee
    with locked_players(fee.payer_id for fee in fees) as locked:
        for fee in fees:
            ledger.release_fee(locked[fee.payer_id], amount=amount, tournament=id, entry=fee.key)


def return_to_substitutes(tournament: Tournament, player_ids: Iterable[UUID | None]) -> None:
    """What they paid on accepting a place that they will not take after all."""
    waiting = tournament.substitute_fees.filter(in_pot=False, player__in=player_ids)
    release(tournament, [*map(of_substitute, waiting)])
    waiting.delete()
