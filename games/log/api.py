"""What the service signs: its keys, records, receipts and exports."""

from typing import Annotated
from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse

from accounts.api.endpoint import Endpoint
from games.api.endpoint import GameEndpoint
from games.api.fields import InviteQuery
from games.log import appending, exports, keys, seals
from games.proof.receipts import sign_receipt
from games.services import sittings
from games.services.records import RecordJson
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.messages import Message

EXPORTS = Rate(Message("exports"), 10, 3600)


class SigningKey(Output):
    key: Annotated[str, about("A note verifier key: `name+id+base64`.")]
    since: Time


class SigningKeys(Output):
    origin: Annotated[str, about("The first line of the log's checkpoints.")]
    keys: Annotated[list[SigningKey], about("Newest first. What any of them signed is valid.")]
    endorsements: Annotated[
        list[str], about("Signed notes in which a key names its successor: the last ten, in order.")
    ]


class Keys(Endpoint):
    @operation("list_keys", scope=None, answer=SigningKeys)
    def get(self) -> SigningKeys:
        """List the keys that sign the log, receipts and exports."""
        appending.prepare_to_read()
        listed = keys.listed()
        return SigningKeys(
            keys.origin_of(listed[0]),
            [SigningKey.of(key, key=key.public) for key in listed],
            keys.endorsements_up_to(listed[0].id),
        )


class OneRecord(GameEndpoint):
    @operation(
        "get_record",
        scope=None,
        query=InviteQuery,
        answer=RecordJson,
        refusals=["not_found", "not_finished"],
    )
    def get(self, id: UUID) -> RecordJson:
        """Get the sealed record of a finished game."""
        sitting = self.visible(id)
        sitting.check_finished()
        return seals.sealed_records([sitting.game])[0]


class Receipt(Endpoint):
    @operation(
        "get_receipt",
        scope="read",
        answer=str,
        media_type="text/plain",
        refusals=["not_found", "not_seated", "not_started"],
    )
    def get(self, id: UUID) -> HttpResponse:
        """Get the service's signed word on my game's history so far.

        A signed note, whose lines are `tienlen-receipt/1`, the game's id, `move_count` and `head`.
        """
        sitting = sittings.load(id)
        sitting.own_seat(self.player)
        sitting.check_dealt()
        note = sign_receipt(appending.signer(), id, sitting.state.move_count, sitting.game.head)
        return HttpResponse(note, content_type="text/plain; charset=utf-8")


class Export(Endpoint):
    @operation("export_me", scope="read", answer=bytes, media_type="application/zip")
    def get(self) -> StreamingHttpResponse:
        """Download all my data, as a zip that `tienlen verify` checks.

        It holds `profile.json`, `ledger.csv`, `records/{id}.json`, my messages, tournaments,
        holidays, blocks and reports, and a signed `manifest`. Ten an hour.
        """
        EXPORTS.spend(self.player.id)
        name = f"tienlen-export-{clock.now():%Y-%m-%d}.zip"
        return StreamingHttpResponse(
            exports.export(player_id=self.player.id),
            content_type="application/zip",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )
