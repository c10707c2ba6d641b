"""What the service signs: its keys, records, receipts and exports, and the log's public files."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.views.base import Endpoint
from games.log import exports
from games.log.schemas import SigningKey, SigningKeys
from games.log.services import appending, keys, reading, seals
from games.proof.receipts import sign_receipt
from games.proof.tiles import Tile
from games.schemas.fields import InviteQuery
from games.services import sittings
from games.services.records import RecordJson
from games.views.base import GameEndpoint
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.throttles import Rate, address_of
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import not_found

EXPORTS = Rate(Message("exports"), 10, 3600)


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
        friends, ratings, holidays, blocks and reports, and a signed `manifest`. Ten an hour.
        """
        EXPORTS.spend(self.player.id)
        name = f"tienlen-export-{clock.now():%Y-%m-%d}.zip"
        return StreamingHttpResponse(
            exports.export(player_id=self.player.id, for_app=self.is_app),
            content_type="application/zip",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )


READS = Rate(Message("reads of the log"), 1200, 60)


@require_safe
def checkpoint(request: HttpRequest) -> HttpResponse:
    READS.spend(address_of(request))
    appending.prepare_to_read()
    if (newest := reading.newest_checkpoint()) is None:
        raise not_found()
    return HttpResponse(newest.note, content_type="text/plain; charset=utf-8")


@require_safe
@gzip_page
def tile(request: HttpRequest, path: str) -> HttpResponse:
    READS.spend(address_of(request))
    named = Tile.at(f"tile/{path}")
    if not (data := named and reading.tile_bytes(named)):
        raise not_found()
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(data, content_type="application/octet-stream", headers=headers)
