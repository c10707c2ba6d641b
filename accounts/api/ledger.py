"""My chips."""

from django.http import StreamingHttpResponse

from accounts.api import inputs, outputs
from accounts.api.endpoint import Endpoint, Json, operation
from accounts.api.me import AnswersWithMe
from accounts.services import ledger, statements
from tienlen_service.plumbing.operations import page_of
from tienlen_service.plumbing.paging import page


class Ledger(Endpoint):
    @operation(
        "list_ledger", scope="read", query=inputs.LedgerQuery, answer=page_of(outputs.LedgerEntry)
    )
    def get(self) -> Json:
        """List my ledger entries, newest first."""
        me = self.player.id
        filters = {name: self.query.get(name) for name in ("game", "since", "until")}
        sources = statements.transfers_of(me, **filters)
        return page(
            self.request, self.query, sources, ["-id"], lambda r: statements.entries_json(r, me)
        )


class Statement(Endpoint):
    @operation(
        "get_statement",
        scope="read",
        query=inputs.StatementQuery,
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
        body=inputs.Nothing,
        answer=outputs.Me,
        refusals=["refill_unavailable"],
    )
    def post(self) -> Json:
        """Top my free and held chips up to 200, once in 24 hours."""
        return outputs.me_json(ledger.refill(player_id=self.player.id))
