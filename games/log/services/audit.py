"""Checks each game against its entry, and the tree against its checkpoints."""

from collections.abc import Collection, Iterator

from games.log.models import Checkpoint, Entry, Key
from games.log.services import keys, reading, seals
from games.models import Game
from games.proof import checkpoints, notes, tree
from games.proof.notes import Malformed, Note
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.db.transactions import snapshot

_BATCH = 500


def faults() -> Iterator[str]:
    with snapshot():
        newest, key = reading.newest_checkpoint(), keys.newest()
        size = newest.size if newest else 0
        beyond = Entry.objects.filter(index__gte=size).exists()
    if beyond:
        yield "the log: it has entries that no checkpoint covers"
    if key and (newest is None or newest.key != key):
        yield f"the log: its newest key, {key}, has signed no checkpoint"
    if newest:
        if str(keys.own_signer(newest.key).key) != newest.key.public:
            yield f"the log: it is signed by {newest.key}, and not by this service's key"
        yield from _tree_faults(newest)
        for entries in batches([Entry.objects.filter(index__lt=size)], ["index"], _BATCH):
            yield from _game_faults(entries)
    for game in seals.not_entered().filter(logged=True).values_list("id", flat=True):
        yield f"game {game}: it is missing from the log"


def untrusted_keys(trusted: Collection[notes.Key]) -> Iterator[str]:
    """To the database alone, a forger's key looks like one that the service once had."""
    for key in _earlier_keys():
        if key.public not in map(str, trusted):
            yield f"the log: it lists the key {key}, which is not one that you gave"


def remarks() -> Iterator[str]:
    """What is no fault, but is taken on trust."""
    if waiting := Game.objects.filter(status=Game.Status.FINISHED, logged=False).count():
        yield f"Finished games that are not in the log yet: {waiting:,}."
    for key in _earlier_keys():
        yield f"The log had another key from {key.since:%Y-%m-%d}. Make sure it was yours: {key}"


def _earlier_keys() -> list[Key]:
    return keys.listed()[1:]


def _tree_faults(newest: Checkpoint) -> Iterator[str]:
    """Builds the tree again. After one fault every later hash would differ, so it stops there."""
    edge = tree.Edge()
    covered = Entry.objects.filter(index__lt=newest.size)
    entries = (entry for batch in batches([covered], ["index"], _BATCH) for entry in batch)
    signed = Checkpoint.objects.filter(id__lte=newest.id).select_related("key")
    for batch in batches([signed], ["id"], _BATCH):
        for checkpoint in batch:
            while edge.size < checkpoint.size:
                entry = next(entries, None)
                if entry is None or entry.index != edge.size:
                    yield f"the log: entry {edge.size} is gone"
                    return
                hashes = b"".join(edge.append(entry.text))
                if (bytes(entry.hashes), entry.checkpoint_id) != (hashes, checkpoint.id):
                    yield f"the log: {entry}, of game {entry.game}, has been changed"
                    return
            if fault := _checkpoint_fault(checkpoint, edge):
                yield f"the log: its {checkpoint} {fault}"
                return


def _checkpoint_fault(checkpoint: Checkpoint, edge: tree.Edge) -> str | None:
    try:
        note, key = Note.read(checkpoint.note), notes.Key.read(checkpoint.key.public)
        signed = checkpoints.Checkpoint.read(note)
    except Malformed:
        return "is garbled, or its key is"
    if not note.signer([key]):
        return "is not signed by its key"
    if signed != (key.name, checkpoint.size, edge.root):
        return "does not follow from the entries"
    return None


def _game_faults(entries: list[Entry]) -> Iterator[str]:
    games = Game.objects.in_bulk([entry.game for entry in entries])
    for entry in entries:
        game = games.get(entry.game)
        if game is None or game.status != Game.Status.FINISHED:
            yield f"game {entry.game}: it is {entry} of the log, but is no finished game"
            continue
        try:
            same = seals.digest_of(game) == entry.digest
        except Exception:
            # An edited row can hold anything, and must not stop the audit of the others.
            same = False
        if not same:
            yield f"game {game.id}: its history, result or clock is not that of {entry} of the log"
