"""The files in which a log is published, as in c2sp.org/tlog-tiles."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from games.proof.notes import Malformed
from games.proof.tree import Subtree, node_hash

HEIGHT = 8
WIDTH = 1 << HEIGHT
HASH_BYTES = 32


class Tile(NamedTuple):
    """Up to 256 hashes of one level of the tree or, with no level, a bundle of entries."""

    level: int | None
    number: int
    width: int

    @classmethod
    def at(cls, path: str) -> Self | None:
        """Each tile has one spelling, and any other is None."""
        form = r"tile/(entries|[0-7])/((?:x[0-9]{3}/){0,5}[0-9]{3})(?:\.p/([1-9][0-9]{0,2}))?"
        if not (found := re.fullmatch(form, path)):
            return None
        level = None if found[1] == "entries" else int(found[1])
        tile = cls(level, int(re.sub("[x/]", "", found[2])), int(found[3] or WIDTH))
        return tile if tile.width <= WIDTH and tile.path == path else None

    @classmethod
    def of_tree(cls, size: int, level: int | None, number: int) -> Self:
        """As wide as it is in a tree of this size."""
        return cls(level, number, min(WIDTH, (size >> HEIGHT * (level or 0)) - number * WIDTH))

    @classmethod
    def holding(cls, subtree: Subtree, size: int) -> Self:
        level, rise = divmod(subtree.height, HEIGHT)
        return cls.of_tree(size, level, (subtree.number << rise) // WIDTH)

    @property
    def path(self) -> str:
        groups = [group.zfill(3) for group in f"{self.number:,}".split(",")]
        number = "".join(f"x{group}/" for group in groups[:-1]) + groups[-1]
        partial = f".p/{self.width}" if self.width < WIDTH else ""
        return f"tile/{'entries' if self.level is None else self.level}/{number}{partial}"

    @property
    def subtrees(self) -> list[Subtree]:
        """Those whose hashes it holds. For a bundle they are its entries."""
        height, first = HEIGHT * (self.level or 0), self.number * WIDTH
        return [Subtree(height, first + n) for n in range(self.width)]


def hash_in(tile: bytes, subtree: Subtree) -> bytes:
    """A subtree's hash, worked out from the tile that is `holding` it."""
    count = 1 << subtree.height % HEIGHT
    first = subtree.number * count % WIDTH
    every = [tile[at : at + HASH_BYTES] for at in range(0, len(tile), HASH_BYTES)]
    hashes = every[first : first + count]
    if len(hashes) != count:
        raise Malformed("a tile is cut short")
    while len(hashes) > 1:
        hashes = list(map(node_hash, hashes[::2], hashes[1::2]))
    return hashes[0]


def bundle(entries: Iterable[bytes]) -> bytes:
    return b"".join(len(entry).to_bytes(2) + entry for entry in entries)


def unbundle(data: bytes, width: int) -> list[bytes]:
    entries, end = [], 0
    for _ in range(width):
        start = end + 2
        end = start + int.from_bytes(data[end:start])
        entries.append(data[start:end])
    if end != len(data):
        raise Malformed(f"a bundle does not hold its {width} entries")
    return entries
