"""My chips."""

from typing import Annotated
from uuid import UUID

from django.http import StreamingHttpResponse
from rest_framework import serializers

from accounts.api.endpoint import Endpoint
from accounts.api.me import AnswersWithMe, Me, me_of
from accounts.api.players import Player
from accounts.models import Transfer
from accounts.services import ledger, statements
from tienlen_service.plumbing.http.answers import Output, Page, Time, about, one_of
from tienlen_service.plumbing.http.fields import (
    Input,
    Moment,
    Nothing,
)
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import PageQuery, page


class StatementQuery(Input):
    game = serializers.UUIDField(required=False)
    since = Moment(required=False, help_text="Entries at or after this time.")
    until = Moment(required=False, help_text="Entries before this time.")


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


class Ledger(Endpoint):
    @operation("list_ledger", scope="read", query=LedgerQuery, answer=Page[LedgerEntry])
    def get(self) -> Page[LedgerEntry]:
        """List my ledger entries, newest first."""
        me = self.player.id
        filters = {name: self.query.get(name) for name in ("game", "since", "until")}
        sources = statements.transfers_of(me, **filters)
        return page(
            self.request,
            self.query,
            sources,
            ["-id"],
            lambda rows: [LedgerEntry(**entry) for entry in statements.entries_json(rows, me)],
        )


class Statement(Endpoint):
    @operation(
        "get_statement",
        scope="read",
        query=StatementQuery,
        answer=str,
        media_type="text/csv",
    )
    def get(self) -> StreamingHttpResponse:
        """Download my whole statement as CSV, oldest first."""
        me = self.player.id
        return StreamingHttpResponse(
            statements.csv_chunks(statements.transfers_of(me, **self.query), me),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="tienlen-ledger.csv"'},
        )


class Refill(AnswersWithMe):
    @operation(
        "refill",
        scope="play",
        body=Nothing,
        answer=Me,
        refusals=["refill_unavailable"],
    )
    def post(self) -> Me:
        """Top my free and held chips up to 200, once in 24 hours."""
        return me_of(ledger.refill(player_id=self.player.id))
