from hashlib import sha256

import pytest

from games.proof import tiles, tree
from games.proof.notes import Malformed
from games.proof.tiles import Tile
from tests.games.proof.logs import Log, made_up


def by_the_book(entries):
    """RFC 6962, section 2.1."""
    if len(entries) <= 1:
        return sha256(b"\0" + entries[0] if entries else b"").digest()
    k = max(2**n for n in range(20) if 2**n < len(entries))
    return sha256(b"\1" + by_the_book(entries[:k]) + by_the_book(entries[k:])).digest()


@pytest.mark.parametrize("size", [0, 1, 2, 3, 6, 7, 8, 13, 255, 256, 257])
def test_each_entry_is_proved_at_its_own_index_and_no_other(size):
    log = Log(made_up(size))
    root = by_the_book(log.entries)
    assert log.edge.root == root
    for index, entry in enumerate(log.entries):
        needed = {subtree: log.hashes[subtree] for subtree in tree.needed_to_prove(index, size)}
        proof = tree.prove(index, size, needed)
        assert tree.includes(root, size, index, entry, proof)
        assert not tree.includes(root, size, index + 1, entry, proof)
        assert not tree.includes(root, size, index - 1, entry, proof)
        assert not tree.includes(root, size, index, b"other", proof)
        assert not tree.includes(root, size, index, entry, [*proof, root])


def test_every_subtree_follows_from_the_tile_that_holds_it():
    log = Log(made_up(1100))
    for subtree, hash in log.hashes.items():
        assert tiles.hash_in(log.file("/log/" + Tile.holding(subtree, 1100).path), subtree) == hash


@pytest.mark.parametrize(
    ("path", "tile"),
    [
        ("tile/0/000", Tile(0, 0, 256)),
        ("tile/2/x001/x234/067.p/8", Tile(2, 1234067, 8)),
        ("tile/entries/x001/000.p/255", Tile(None, 1000, 255)),
    ],
)
def test_a_tile_has_one_path(path, tile):
    assert (Tile.at(path), tile.path) == (tile, path)


@pytest.mark.parametrize(
    "path", ["0/0", "00/000", "0/x000/001", "0/000.p/0", "0/000.p/256", "0/000.p/300", "0/000\n"]
)
def test_other_spellings_are_no_tile(path):
    assert Tile.at(f"tile/{path}") is None


def test_a_bundle_holds_exactly_its_entries():
    bundle = tiles.bundle([b"ab", b"c"])
    assert (bundle, tiles.unbundle(bundle, 2)) == (b"\0\2ab\0\1c", [b"ab", b"c"])
    for data, width in ((bundle, 1), (bundle, 3), (bundle[:-1], 2)):
        with pytest.raises(Malformed):
            tiles.unbundle(data, width)
