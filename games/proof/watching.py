"""Follows a transparency log from outside, and detects rewritten, lost or repeated entries."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self, TypeAlias

from games.proof import tiles, tree
from games.proof.checkpoints import Checkpoint, hash_text, read_hash
from games.proof.notes import Malformed, Note
from games.proof.seals import Seal, game_in
from games.proof.tiles import Tile

Fetch: TypeAlias = Callable[[str], bytes]
"""Gives the log's file at a path."""

_FORMAT = "tienlen-watch/1"


class Breach(Exception):
    """The message says what the log has done."""


@dataclass
class Watch:
    """What has been seen of a log so far."""

    note: str = ""
    """The last checkpoint, as it was signed."""
    keys: list[str] = field(default_factory=list)
    edge: tree.Edge = field(default_factory=tree.Edge)
    games: dict[str, int] = field(default_factory=dict)
    """Each game's index."""

    @classmethod
    def from_json(cls, state: Any) -> Self:
        match state:
            case {"checkpoint": str(note), "keys": [*keys], "edge": [*edge], "games": [*games]} if (
                state.get("format") == _FORMAT and all(isinstance(t, str) for t in keys + games)
            ):
                indexes = {game: index for index, game in enumerate(games)}
                watch = cls(note, keys, tree.Edge(len(indexes), [*map(read_hash, edge)]), indexes)
                # A damaged file must not be taken for the log's fault.
                whole = len(edge) == watch.edge.size.bit_count()
                if whole and watch.checkpoint[1:] == (watch.edge.size, watch.edge.root):
                    return watch
        raise Malformed("it is damaged, or is some other file")

    def to_json(self) -> dict[str, Any]:
        return {
            "format": _FORMAT,
            "checkpoint": self.note,
            "keys": self.keys,
            "edge": [hash_text(hash) for hash in self.edge.hashes],
            "games": list(self.games),
        }

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint.read(Note.read(self.note))

    def advance(self, note: str, fetch: Fetch) -> None:
        """To a checkpoint whose signature has been checked. After an error, drop this watch."""
        new, seen = Checkpoint.read(Note.read(note)), self.edge.size
        if self.note and new.origin != self.checkpoint.origin:
            raise Breach(f"The log {self.checkpoint.origin} was replaced by {new.origin}.")
        if new.size < seen:
            raise Breach(f"The log shrank from {seen:,} entries to {new.size:,}.")
        wrong = None
        for index, entry in enumerate(_entries(seen, new.size, fetch), seen):
            self.edge.append(entry)
            if (game := game_in(entry)) is None:
                wrong = wrong or f"Entry {index} is not a game's id and a digest."
            elif (first := self.games.setdefault(game, index)) != index:
                wrong = wrong or f"The log has game {game} twice, as entries {first} and {index}."
        if self.edge.root != new.root:
            raise Breach(
                f"The log was rewritten: its checkpoint does not follow from the {seen:,} "
                f"entries seen before and the {new.size - seen:,} that it gives as new."
            )
        if wrong:
            raise Breach(wrong)
        self.note = note

    def holds(self, seal: Seal, fetch: Fetch) -> bool:
        """A seal alone shows only that its entry is in some tree that the key has signed."""
        size, index, fetch = self.edge.size, seal.position, cache(fetch)
        if index >= size:
            return False
        hashes = {
            subtree: tiles.hash_in(fetch(Tile.holding(subtree, size).path), subtree)
            for subtree in tree.needed_to_prove(index, size)
        }
        proof = tree.prove(index, size, hashes)
        return tree.includes(self.edge.root, size, index, seal.entry, proof)


def _entries(start: int, size: int, fetch: Fetch) -> Iterator[bytes]:
    while start < size:
        number, skipped = divmod(start, tiles.WIDTH)
        bundle = Tile.of_tree(size, None, number)
        yield from tiles.unbundle(fetch(bundle.path), bundle.width)[skipped:]
        start += bundle.width - skipped
