"""Checking a record, for those who have no verifier of their own."""

from accounts.views.base import Endpoint
from games.engine import flaws, verify
from games.proof.seals import check_seal
from games.schemas.rules import Verdict, flaw_of
from games.services.records import RecordJson
from tienlen_service.plumbing.http.operations import operation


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
