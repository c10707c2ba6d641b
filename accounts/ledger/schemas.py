"""The ledger's filters and entries."""

from typing import Annotated
from uuid import UUID

from rest_framework import serializers

from accounts.ledger.models import Transfer
from accounts.schemas.players import Player
from tienlen_service.plumbing.http.answers import Output, Time, about, one_of
from tienlen_service.plumbing.http.fields import DateTime, Input
from tienlen_service.plumbing.http.paging import PageQuery


class StatementQuery(Input):
    game = serializers.UUIDField(required=False)
    since = DateTime(required=False, help_text="Entries at or after this time.")
    until = DateTime(required=False, help_text="Entries before this time.")
    holds = serializers.BooleanField(default=True, help_text="False leaves out holds and releases.")


class LedgerQuery(StatementQuery, PageQuery):
    pass


class LedgerEntry(Output):
    id: int
    at: Time
    kind: Annotated[str, one_of(Transfer.Kind.values)]
    amount: Annotated[int, about("The signed change of my free chips.")]
    balance: int
    held: int
    game: UUID | None
    payment: Annotated[int | None, about("Its index in `result.payments`.")]
    counterparty: Annotated[Player | None, about("Null for the house.")]
    reason: str
    tournament: Annotated[UUID | None, about("For an entry fee, its hold, and a prize.")]
