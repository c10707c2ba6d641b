"""The log's Merkle tree, hashed as in RFC 6962. Only arithmetic: callers store the hashes."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Subtree(NamedTuple):
    """The `number`th run of 2 ** `height` entries. Once it is full, its hash never changes."""

    height: int
    number: int

    @property
    def last(self) -> int:
        """The index of the entry that completes it."""
        return ((self.number + 1) << self.height) - 1


def leaf_hash(entry: bytes) -> bytes:
    return hashlib.sha256(b"\x00" + entry).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\x01" + left + right).digest()


def subtrees(start: int, end: int) -> list[Subtree]:
    """The full subtrees, largest first, that make up one node's entries, `start` to `end` - 1."""
    found = []
    while start < end:
        height = (end - start).bit_length() - 1
        found.append(Subtree(height, start >> height))
        start += 1 << height
    return found


def joined(hashes: Sequence[bytes]) -> bytes:
    """The hash of a node, from those of its `subtrees`."""
    if not hashes:
        return hashlib.sha256().digest()
    *lefts, result = hashes
    for left in reversed(lefts):
        result = node_hash(left, result)
    return result


class Edge:
    """The hashes of `subtrees(0, size)`: all that it takes to grow a tree and know its root."""

    def __init__(self, size: int = 0, hashes: Sequence[bytes] = ()) -> None:
        self.size, self.hashes = size, list(hashes)

    @property
    def root(self) -> bytes:
        return joined(self.hashes)

    def append(self, entry: bytes) -> list[bytes]:
        """Gives the hashes of the subtrees that the entry completes, by height."""
        completed = [leaf_hash(entry)]
        self.size += 1
        while self.size % (1 << len(completed)) == 0:
            completed.append(node_hash(self.hashes.pop(), completed[-1]))
        self.hashes.append(completed[-1])
        return completed


def needed_to_prove(index: int, size: int) -> list[Subtree]:
    return [subtree for start, end in _siblings(index, size) for subtree in subtrees(start, end)]


def prove(index: int, size: int, hashes: Mapping[Subtree, bytes]) -> list[bytes]:
    """The inclusion proof. `hashes` has at least those that are `needed_to_prove` it."""
    return [
        joined([hashes[subtree] for subtree in subtrees(start, end)])
        for start, end in _siblings(index, size)
    ]


def includes(root: bytes, size: int, index: int, entry: bytes, proof: Sequence[bytes]) -> bool:
    if not 0 <= index < size or len(siblings := _siblings(index, size)) != len(proof):
        return False
    result = leaf_hash(entry)
    for (start, _), sibling in zip(siblings, proof, strict=True):
        result = node_hash(sibling, result) if start < index else node_hash(result, sibling)
    return result == root


def _siblings(index: int, size: int) -> list[tuple[int, int]]:
    """The start and end of each node beside the path from an entry up to the root."""
    found, start, end = [], 0, size
    while end - start > 1:
        middle = start + (1 << (end - start - 1).bit_length() - 1)
        if index < middle:
            found.append((middle, end))
            end = middle
        else:
            found.append((start, middle))
            start = middle
    return found[::-1]
