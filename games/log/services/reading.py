"""Reading the tree. A proof or a tile takes one query by key, however long the log is."""

from collections.abc import Collection

from games.log.models import Checkpoint, Entry
from games.proof import tiles
from games.proof.tiles import Tile
from games.proof.tree import Subtree


def newest_checkpoint() -> Checkpoint | None:
    return Checkpoint.objects.select_related("key").order_by("id").last()


def hashes_of(subtrees: Collection[Subtree]) -> dict[Subtree, bytes]:
    """A row that has gone gives a hash that fits nothing, which is for the checks to find."""
    rows = Entry.objects.filter(index__in={subtree.last for subtree in subtrees})
    stored = dict(rows.values_list("index", "hashes"))
    hashes = {}
    for subtree in subtrees:
        start = subtree.height * tiles.HASH_BYTES
        hashes[subtree] = bytes(stored.get(subtree.last, b"")[start : start + tiles.HASH_BYTES])
    return hashes


def tile_bytes(tile: Tile) -> bytes | None:
    """None if the log has not grown so far."""
    newest, subtrees = newest_checkpoint(), tile.subtrees
    if newest is None or subtrees[-1].last >= newest.size:
        return None
    if tile.level is not None:
        return b"".join(hashes_of(subtrees).values())
    entries = Entry.objects.filter(index__range=(subtrees[0].number, subtrees[-1].number))
    return tiles.bundle(entry.text for entry in entries.only("game", "digest").order_by("index"))
