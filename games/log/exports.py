"""All of a player's data as one zip, made a few games at a time while play goes on."""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple, Self, TypeAlias
from uuid import UUID

from accounts.ledger import statement
from accounts.models import Player
from accounts.schemas.me import me_of
from games.log import personal
from games.log.services import appending, keys, seals
from games.models import Game, Seat
from games.proof import manifests
from games.proof.exports import ENDORSEMENTS, LEDGER, PROFILE
from games.proof.notes import Signer
from games.tournaments.services import records as tournaments
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.keysets import batches, rows_after
from tienlen_service.plumbing.db.transactions import snapshot
from tienlen_service.plumbing.http.answers import encode

File: TypeAlias = tuple[str, Iterable[bytes]]
"""A path, and its content in chunks."""


_GAMES_A_BATCH = 20
_CHUNK_BYTES = 32 << 10


class _Cutoff(NamedTuple):
    """Where the export stops, so that its profile, ledger and records agree."""

    at: datetime
    player: Player
    last_transfer: int
    unfinished: list[UUID]

    @classmethod
    def now(cls, player_id: UUID) -> Self:
        with snapshot():
            player = Player.objects.get(id=player_id)
            last = rows_after(statement.transfers_of(player_id), ["-id"], None, 1)
            seats = Seat.objects.filter(player=player, unfinished=True)
            unfinished = list(seats.values_list("game", flat=True))
        return cls(clock.now(), player, last[0].pk if last else 0, unfinished)


class _Pipe(io.RawIOBase):
    """What `zipfile` has written, and the client has not yet been given."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        data, self.waiting = bytes(self.waiting), bytearray()
        return data


def export(*, player_id: UUID, for_app: bool = False) -> Iterator[bytes]:
    """What can be refused is refused here, before the first chunk is asked for."""
    return _zipped(appending.signer(), _Cutoff.now(player_id), for_app)


def _zipped(signer: Signer, cutoff: _Cutoff, for_app: bool) -> Iterator[bytes]:
    pipe, lines = _Pipe(), []
    with zipfile.ZipFile(pipe, "w") as archive:
        for path, chunks in _files(signer, cutoff, for_app):
            hash = hashlib.sha256()
            with archive.open(_member(path, cutoff.at), "w") as file:
                for chunk in chunks:
                    file.write(chunk)
                    hash.update(chunk)
                    if len(pipe.waiting) >= _CHUNK_BYTES:
                        yield pipe.take()
            lines.append(manifests.file_line(path, hash.hexdigest()))
        note = manifests.sign_manifest(signer, cutoff.player.id, clock.rfc3339(cutoff.at), lines)
        archive.writestr(_member(manifests.NAME, cutoff.at), note)
    yield pipe.take()


def _files(signer: Signer, cutoff: _Cutoff, for_app: bool) -> Iterator[File]:
    player = cutoff.player
    yield PROFILE, [encode(me_of(player, for_app=for_app))]
    transfers = [t.filter(id__lte=cutoff.last_transfer) for t in statement.transfers_of(player.id)]
    yield LEDGER, (text.encode() for text in statement.csv_chunks(transfers, player.id))
    mine = Seat.objects.filter(player=player, joined=True, seated_at_version__lte=player.version)
    for seats in batches(
        [mine.exclude(game__in=cutoff.unfinished)], ["seated_at_version", "id"], _GAMES_A_BATCH
    ):
        games = Game.objects.filter(id__in=[s.game_id for s in seats]).select_related("header")
        for record in seals.sealed_records([g for g in games if g.status == Game.Status.FINISHED]):
            yield f"records/{record['header']['game']}.json", [encode(record)]
    if endorsements := keys.endorsements_of(signer.key):
        yield ENDORSEMENTS, [encode(endorsements)]
    yield from personal.files(player.id)
    yield from tournaments.exported(player_id=player.id, last_transfer=cutoff.last_transfer)


def _member(path: str, at: datetime) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(path, at.timetuple()[:6])
    member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o100644 << 16
    return member
