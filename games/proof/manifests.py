"""The note in an export that signs the SHA-256 of each of its other files."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, Self

from games.proof.notes import Key, Malformed, Note, Signer

NAME = "manifest"
FORMAT = "tienlen-export/1"


class Manifest(NamedTuple):
    player: str
    at: str
    key: Key
    files: dict[str, str]
    """Each file's hash, by its path."""

    @classmethod
    def read(cls, note: Note) -> Self:
        if re.fullmatch("tienlen-export/[0-9]+", note.lines[0]) and note.lines[0] != FORMAT:
            raise Malformed(f"its format is newer than this version reads ({FORMAT})")
        form = FORMAT + r"\nplayer ([0-9a-f-]{36})\nat ([0-9TZ:.-]{24})\nkey (\S+)"
        heading = re.fullmatch(form, "\n".join(note.lines[:4]))
        if not heading:
            raise Malformed(f"it does not begin with {FORMAT}, a player, a time and a key")
        files = {}
        for number, line in enumerate(note.lines[4:], 5):
            if not (found := re.fullmatch("([0-9a-f]{64})  ([a-z0-9_./-]{1,100})", line)):
                raise Malformed(f"line {number} is not a hash and a path")
            files[found[2]] = found[1]
        return cls(heading[1], heading[2], Key.read(heading[3]), files)


def file_line(path: str, hash: str) -> str:
    """As `sha256sum` writes it."""
    return f"{hash}  {path}"


def sign_manifest(signer: Signer, player: object, at: str, file_lines: Iterable[str]) -> str:
    heading = [FORMAT, f"player {player}", f"at {at}", f"key {signer.key}"]
    return signer.sign(chain(heading, file_lines))
