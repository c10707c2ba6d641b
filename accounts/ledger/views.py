"""My chips."""

from django.http import StreamingHttpResponse

from accounts.ledger import services as ledger
from accounts.ledger import statement
from accounts.ledger.schemas import LedgerEntry, LedgerQuery, StatementQuery
from accounts.schemas.me import Me, me_of
from accounts.views.base import Endpoint
from accounts.views.me import AnswersWithMe
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import EmptyBody
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import page


class Ledger(Endpoint):
    @operation("list_ledger", scope="read", query=LedgerQuery, answer=Page[LedgerEntry])
    def get(self) -> Page[LedgerEntry]:
        """List my ledger entries, newest first."""
        me = self.player.id
        filters = {name: self.query.get(name) for name in ("game", "since", "until")}
        sources = statement.transfers_of(me, holds=self.query["holds"], **filters)
        return page(
            self.request,
            self.query,
            sources,
            ["-id"],
            lambda rows: [LedgerEntry(**entry) for entry in statement.entries_json(rows, me)],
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
            statement.csv_chunks(statement.transfers_of(me, **self.query), me),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="tienlen-ledger.csv"'},
        )


class Refill(AnswersWithMe):
    @operation(
        "refill",
        scope="play",
        body=EmptyBody,
        answer=Me,
        refusals=["refill_unavailable"],
    )
    def post(self) -> Me:
        """Top my free and held chips up to 200, once in 24 hours."""
        return me_of(ledger.refill(player_id=self.player.id), for_app=self.is_app)
