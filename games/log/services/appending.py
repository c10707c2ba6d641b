"""Growing the log. New entries and the checkpoint that covers them commit together."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from uuid import UUID

from games.log.models import Checkpoint, Entry, Key
from games.log.services import keys, reading
from games.proof import checkpoints, endorsements, notes, tree
from games.proof.notes import Malformed, Note, Signer
from tienlen_service.plumbing.db.transactions import lock_name, writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

logger = logging.getLogger(__name__)


class Unsound(Problem):
    """The log has been tampered with, or has another key. Signing more would vouch for that."""

    def __init__(self, why: str) -> None:
        detail = say("The service's log is out of order, so nothing can be signed just now.")
        super().__init__("unavailable", detail, retry_after=60)
        self.why = why
        logger.error("Nothing is added to the log, as %s. Run `tienlen audit`.", why)


def signer() -> Signer:
    """This process's signer. If the log is empty, its key is entered first."""
    newest = keys.newest()
    own = keys.own_signer(newest)
    if newest and newest.public == str(own.key):
        return own
    return append(digests={})


def prepare_to_read() -> None:
    """Starts the log if it is empty. An unsound log is shown as it is, as evidence."""
    with suppress(Unsound):
        signer()


def append(*, digests: Mapping[UUID, str]) -> Signer:
    """Skips the games that are in the log already."""
    with writing():
        lock_name("log")
        key = keys.newest()
        own = keys.own_signer(key)
        edge = _signed_edge(key)
        there = set(Entry.objects.filter(game__in=digests).values_list("game", flat=True))
        entries = [Entry(game=id, digest=text) for id, text in digests.items() if id not in there]
        if key is None:
            _extend(edge, entries, Key.objects.create(public=str(own.key)), own)
        elif key.public != str(own.key):
            raise Unsound(f"its key, {key}, is not that of this process")
        elif entries:
            _extend(edge, entries, key, own)
    return own


def change_key(old_secret: str | None) -> None:
    """Move the log to this process's key. The old key endorses it, unless that is lost."""
    with writing():
        lock_name("log")
        key = keys.newest()
        own = keys.own_signer(key)
        if key is None or key.public == str(own.key):
            return
        old = keys.signer_for(own.key.name, old_secret) if old_secret else None
        if old and str(old.key) != key.public:
            raise Unsound(f"its key, {key}, is not the one that the database knows")
        endorsement = endorsements.endorse(old, own.key) if old else ""
        edge = _signed_edge(key)
        _extend(edge, [], Key.objects.create(public=str(own.key), endorsement=endorsement), own)


def _signed_edge(key: Key | None) -> tree.Edge:
    """The tree to grow: that which the newest key has signed, whatever the rows may say."""
    newest = reading.newest_checkpoint()
    if key is None or newest is None:
        if key or newest:
            raise Unsound("its keys or its checkpoints are gone")
        return tree.Edge()
    try:
        note = Note.read(newest.note)
        signed, public = checkpoints.Checkpoint.read(note), notes.Key.read(key.public)
    except Malformed:
        raise Unsound("its newest checkpoint or key is garbled") from None
    if not note.signer([public]):
        raise Unsound("its newest checkpoint is not signed by its newest key")
    hashes = reading.hashes_of(tree.subtrees(0, signed.size))
    edge = tree.Edge(signed.size, list(hashes.values()))
    if edge.root != signed.root:
        raise Unsound("its entries are not those of its newest checkpoint")
    return edge


def _extend(edge: tree.Edge, entries: list[Entry], key: Key, own: Signer) -> None:
    for entry in entries:
        entry.index = edge.size
        entry.hashes = b"".join(edge.append(entry.text))
    note = checkpoints.Checkpoint(own.key.name, edge.size, edge.root).signed_by(own)
    checkpoint = Checkpoint.objects.create(key=key, size=edge.size, note=note)
    for entry in entries:
        entry.checkpoint = checkpoint
    Entry.objects.bulk_create(entries)
