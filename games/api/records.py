"""Checking a record, for those who have no verifier of their own."""

from typing import Annotated

from accounts.api.endpoint import Endpoint
from games.engine import verify
from games.proof.seals import check_seal
from games.services.records import RecordJson
from tienlen_service.plumbing.http.answers import Output, about
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.language import say


class Flaw(Output):
    code: verify.Code
    move: int | None
    detail: str


class Verdict(Output, omit_defaults=True):
    valid: bool
    problems: Annotated[list[Flaw], about("The first thing that differs, if any.")]
    warnings: Annotated[
        list[Flaw], about("In a valid record of format 1 or 2, timeouts that do not fit its clock.")
    ] = []


class Verify(Endpoint):
    @operation("verify_record", scope=None, body=RecordJson, answer=Verdict, stateless=True)
    def post(self) -> Verdict:
        """Check a game's record. Any JSON gets a verdict.

        A `seal` is checked if there is one, whoever's key it has: compare that with `/keys`.
        """
        try:
            verify.verify(self.json)
            check_seal(self.json)
        except verify.Flaw as flaw:
            return Verdict(False, [_shown(flaw)])
        return Verdict(True, [], [_shown(flaw) for flaw in verify.warnings_about(self.json)])


def _shown(flaw: verify.Flaw) -> Flaw:
    return Flaw.of(flaw, detail=say(flaw.detail))
