"""A file of many records, one a line, checked with only one of them in memory."""

import codecs
import json
from collections import Counter
from collections.abc import Iterable, Iterator

from games.engine.flaws import Flaw
from games.engine.verify import verify
from games.proof.archives import MiB, Unreadable
from games.proof.kept import Checklist, Kept
from games.proof.notes import Key
from games.proof.seals import check_seal
from tienlen_service.plumbing import strict_json

_LONGEST_LINE = 16 * MiB


def has_many(start: bytes) -> bool:
    """Whether a file that starts so has a record on its first line, and more after it."""
    text = start.decode(json.detect_encoding(start), "replace")
    first, _, rest = text.lstrip().partition("\n")
    second = rest.lstrip().partition("\n")[0]
    # Either will do, so that a damaged first line is a fault like any other.
    return bool(second) and (_is_record(first) or _is_record(second))


def _is_record(line: str) -> bool:
    try:
        value = strict_json.loads(line.encode())
    except strict_json.NotJson:
        return False
    return isinstance(value, dict) and "header" in value


class Lines:
    """Its attributes tell what was found, once `faults` has run to its end."""

    def __init__(self, kept: Kept) -> None:
        self._keys, self.checklist = kept.keys, Checklist(kept)
        self.sealed_by: Counter[Key | None] = Counter()

    def faults(self, chunks: Iterable[bytes]) -> Iterator[str]:
        for number, line in enumerate(_lines_in(chunks), 1):
            try:
                if line.strip():
                    self._check(line)
            except strict_json.NotJson as error:
                yield f"line {number:,}: it is cut short, or is not JSON: {error}"
            except Flaw as flaw:
                if flaw.code == "unknown_format":
                    raise Unreadable(f"line {number:,}: {flaw}") from None
                yield f"line {number:,}: {flaw}"
        yield from self.checklist.faults()

    def _check(self, line: str) -> None:
        record = strict_json.loads(line.encode())
        hashes = verify(record).hashes
        seal = check_seal(record, self._keys)
        self.checklist.tick(record, hashes, seal)
        self.sealed_by[seal.key if seal else None] += 1


def _lines_in(chunks: Iterable[bytes]) -> Iterator[str]:
    """In any encoding that JSON has, as Windows PowerShell saves a download in UTF-16."""
    decoder, rest = None, ""
    for chunk in chunks:
        decoder = decoder or codecs.getincrementaldecoder(json.detect_encoding(chunk))("replace")
        *lines, rest = (rest + decoder.decode(chunk)).split("\n")
        yield from lines
        if len(rest) > _LONGEST_LINE:
            raise Unreadable("One of its lines is far too long for a record.")
    yield rest
