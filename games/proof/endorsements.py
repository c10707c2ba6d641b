"""Key rotation: the old signing key signs the new one, so that trust in it carries over."""

from collections.abc import Iterable
from contextlib import suppress

from games.proof.notes import Key, Malformed, Note, Signer

FORMAT = "tienlen-key/1"
MOST = 10
"""How many changes of key a document shows: more would outgrow the limit on a seal's size."""


def endorse(old: Signer, new: Key) -> str:
    return old.sign([FORMAT, new])


def follow(trusted: Iterable[Key], endorsements: object) -> list[Key]:
    """The trusted keys and their successors, given a document's `endorsements`, oldest first.

    Whatever is not a true endorsement adds no key.
    """
    keys = list(trusted)
    for text in endorsements[-MOST:] if isinstance(endorsements, list) else ():
        with suppress(Malformed):
            note = Note.read(text if isinstance(text, str) else "")
            if len(note.lines) == 2 and note.lines[0] == FORMAT and note.signer(keys):
                keys.append(Key.read(note.lines[1]))
    return keys
