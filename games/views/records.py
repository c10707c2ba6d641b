"""Records in bulk, and checking one for those who have no verifier of their own."""

from django.http import StreamingHttpResponse

from accounts.views.base import Endpoint
from games.engine import flaws, verify
from games.log import lines
from games.log.services import appending
from games.models import Game
from games.proof.seals import check_seal
from games.schemas.rules import Verdict, flaw_of
from games.schemas.tables import RecordsQuery
from games.services.records import RecordJson
from games.services.visibility import visible_to
from games.views.listing import matching
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import invalid

DOWNLOADS = Rate(Message("downloads of records"), 120, 3600)


class Records(Endpoint):
    @operation(
        "stream_records",
        scope=None,
        query=RecordsQuery,
        answer=bytes,
        media_type="application/x-ndjson",
    )
    def get(self) -> StreamingHttpResponse:
        """Download the sealed records of the games that I may list, one a line.

        Oldest first, in the log's order, so that `after` misses none. `tienlen verify` checks
        such a file. 120 an hour.
        """
        finished = matching(self).filter(finished_at__isnull=False)
        DOWNLOADS.spend(self.viewer.id if self.viewer else self.address)
        # An unsound log is refused now, while the answer can still say so.
        appending.signer()
        chunks = lines.records(finished, after=self._after() if "after" in self.query else -1)
        return StreamingHttpResponse(chunks, content_type="application/x-ndjson")

    def _after(self) -> int:
        readable = Game.objects.filter(visible_to(self.viewer), finished_at__isnull=False)
        game = readable.filter(id=self.query["after"]).first()
        if game and (index := lines.index_of(game)) is not None:
            return index
        raise invalid("after", say("Give the id of a finished game that you may see."))


class Verify(Endpoint):
    @operation("verify_record", scope=None, body=RecordJson, answer=Verdict, stateless=True)
    def post(self) -> Verdict:
        """Check a game's record. Any JSON gets a verdict.

        A `seal` is checked if there is one, whoever's key it has: compare that with `/keys`.
        """
        try:
            verify.verify(self.json)
            check_seal(self.json)
        except flaws.Flaw as flaw:
            return Verdict(False, [flaw_of(flaw)])
        return Verdict(True, [], [flaw_of(flaw) for flaw in verify.warnings_about(self.json)])
