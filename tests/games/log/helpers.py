import uuid

from games.log.services import appending
from games.proof.checkpoints import Checkpoint
from games.proof.notes import Key, Note


def grow(count, start=0):
    """The entries of `tests.proof.logs.made_up`."""
    appending.append(digests={uuid.UUID(int=n): f"{n:064x}" for n in range(start, start + count)})


def log_file(client, path):
    return client.http.get(f"http://localhost/log/{path}")


def keys_of(client):
    return [Key.read(key["key"]) for key in client.get("/keys")["keys"]]


def checkpoint_of(client):
    note = Note.read(log_file(client, "checkpoint").text)
    assert note.signer(keys_of(client)[:1])
    return Checkpoint.read(note)
