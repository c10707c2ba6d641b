"""The log's public files, at the site's root."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.log import appending, reading
from games.proof.tiles import Tile
from tienlen_service.plumbing.http.throttles import Rate, address_of
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import not_found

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
