"""A receipt: the service's signature on a game's move count and hash at one moment."""

import re
from typing import NamedTuple, Self

from games.proof.notes import Malformed, Note, Signer

FORMAT = "tienlen-receipt/1"


class Receipt(NamedTuple):
    game: str
    move_count: int
    head: str
    note: Note

    @classmethod
    def read(cls, note: Note) -> Self:
        form = FORMAT + r"\n([0-9a-f-]{36})\n([0-9]{1,9})\n([0-9a-f]{64})"
        if not (found := re.fullmatch(form, "\n".join(note.lines))):
            raise Malformed(f"its lines are not {FORMAT}, a game's id, a number and a head")
        return cls(found[1], int(found[2]), found[3], note)


def sign_receipt(signer: Signer, game: object, move_count: int, head: str) -> str:
    return signer.sign([FORMAT, game, move_count, head])
