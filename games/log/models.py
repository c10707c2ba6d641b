"""The log's rows. Whoever adds to them holds the lock named `log`."""

from django.db import models

from games.proof import seals
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.triggers import AppendOnly


class Key(AppendOnly):
    """One row for each change of key. The private half is never stored."""

    public = models.TextField()
    since = models.DateTimeField(default=clock.now)
    # By the key before it, unless that was lost.
    endorsement = models.TextField(default="")

    def __str__(self) -> str:
        return self.public


class Fingerprints(AppendOnly):
    """The newest row tells which secrets are this database's own."""

    secret_key = models.CharField(max_length=64)
    signing_key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"keys {self.secret_key[:8]} and {self.signing_key[:8]}"


class Checkpoint(AppendOnly):
    """All are kept, as each is part of the seals of the entries that it was the first to cover."""

    key = models.ForeignKey(Key, models.PROTECT, db_index=False, related_name="+")
    size = models.PositiveBigIntegerField()
    note = models.TextField()

    def __str__(self) -> str:
        return f"checkpoint of {self.size:,} entries"


class Entry(AppendOnly):
    index = models.PositiveBigIntegerField(primary_key=True)
    # No foreign key, so that appending never waits for a game's lock.
    game = models.UUIDField(unique=True)
    digest = models.CharField(max_length=64)
    # Of the subtrees that this entry completes, by height: together, the whole tree.
    hashes = models.BinaryField()
    checkpoint = models.ForeignKey(Checkpoint, models.PROTECT, db_index=False, related_name="+")

    def __str__(self) -> str:
        return f"entry {self.index}"

    @property
    def text(self) -> bytes:
        return seals.entry_text(self.game, self.digest)
