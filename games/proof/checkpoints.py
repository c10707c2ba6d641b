"""A log's signed size and root, as in c2sp.org/tlog-checkpoint."""

import re
from base64 import b64decode, b64encode
from typing import NamedTuple, Self

from games.proof.notes import Malformed, Note, Signer


class Checkpoint(NamedTuple):
    origin: str
    size: int
    root: bytes

    @classmethod
    def read(cls, note: Note) -> Self:
        origin, size, root, *_ = [*note.lines, "", ""]
        if not (origin and re.fullmatch("0|[1-9][0-9]{0,17}", size)):
            raise Malformed("a checkpoint's lines are an origin, a size and a hash")
        return cls(origin, int(size), read_hash(root))

    def signed_by(self, signer: Signer) -> str:
        return signer.sign([self.origin, self.size, hash_text(self.root)])


def hash_text(hash: bytes) -> str:
    return b64encode(hash).decode()


def read_hash(text: object) -> bytes:
    if not (isinstance(text, str) and re.fullmatch("[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=", text)):
        raise Malformed("a hash is 32 bytes in base64")
    return b64decode(text)
