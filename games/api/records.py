"""A finished game's record, and checking one."""

from typing import Annotated
from uuid import UUID

from accounts.api.endpoint import Endpoint
from games.api.endpoint import GameEndpoint
from games.api.fields import InviteQuery
from games.engine import verify
from games.services import records
from games.services.records import RecordJson
from tienlen_service.plumbing.http.answers import Output, about
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.language import say


class OneRecord(GameEndpoint):
    @operation(
        "get_record",
        scope=None,
        query=InviteQuery,
        answer=RecordJson,
        refusals=["not_found", "not_finished"],
    )
    def get(self, id: UUID) -> RecordJson:
        """Get the record of a finished game."""
        sitting = self.visible(id)
        sitting.check_finished()
        return records.record_of(sitting, records.moves_of(sitting))


class Flaw(Output):
    code: verify.Code
    move: int | None
    detail: str


class Verdict(Output):
    valid: bool
    problems: Annotated[list[Flaw], about("The first thing that differs, if any.")]


class Verify(Endpoint):
    @operation("verify_record", scope=None, body=RecordJson, answer=Verdict, stateless=True)
    def post(self) -> Verdict:
        """Check a game's record. Any JSON gets a verdict."""
        try:
            verify.verify(self.json)
        except verify.Flaw as flaw:
            return Verdict(False, [Flaw.of(flaw, detail=say(flaw.detail.en))])
        return Verdict(True, [])
