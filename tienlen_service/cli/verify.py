"""`tienlen verify`: checks records and exports with no database, settings or network."""

import argparse
import io
import re
import sys
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from rich.console import Console
from rich.progress import Progress

from games.engine.flaws import Flaw
from games.engine.notation import Json
from games.engine.story import tell
from games.engine.verify import UNREADABLE, verify
from games.proof import archives, lines, manifests, mistakes
from games.proof.archives import Archive, MiB, Unreadable
from games.proof.exports import Export
from games.proof.kept import Kept
from games.proof.notes import Malformed, Note
from games.proof.receipts import Receipt
from games.proof.reports import printable, read_key, tell_export, tell_lines, tell_seal
from games.proof.seals import check_seal
from games.proof.tournaments import verify as tournaments
from games.proof.tournaments.records import PREFIX
from games.proof.tournaments.story import tell_tournament
from tienlen_service.plumbing import strict_json

VALID, INVALID, NOT_READ = 0, 1, 2
_LARGEST_FILE = 16 * MiB
_LARGEST_RECEIPT = 1 * MiB
_UNSIGNED = "It is consistent, but without --key nothing shows who wrote it."


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tienlen verify",
        description="Check a game's record and tell it in words, or a tournament, an export "
        "or a file with one record a line.",
        epilog="Exits with 0 if all are valid, 1 if one is invalid, and 2 if one cannot be read.",
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a record, an export, or - for standard input")
    add("--head", metavar="HASH", type=_hash, help="also check a game's `head` that you kept")
    add("--commitment", metavar="HEX", type=_hash, help="also check the `commitment` that you saw")
    add(
        "--receipt",
        metavar="FILE",
        type=_receipt,
        action="append",
        help="also check a receipt that you kept; may be repeated",
    )
    add(
        "--key",
        type=read_key,
        action="append",
        help="accept only what this key of the service has signed; may be repeated",
    )
    options = parser.parse_args(argv)
    kept = Kept(options.key or (), options.head, options.commitment, options.receipt or ())
    return max([_check(name, kept) for name in options.files])


def _check(name: str, kept: Kept) -> int:
    path = Path(name)
    try:
        if name != "-" and path.is_dir():
            return _check_export(name, archives.in_folder(path), kept)
        with sys.stdin.buffer if name == "-" else path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
            if data.startswith(b"PK"):
                return _check_export(name, archives.in_zip(_whole(file, data)), kept)
            if lines.has_many(data):
                return _check_lines(name, chain([data], iter(partial(file.read, MiB), b"")), kept)
            if len(data) > _LARGEST_FILE and PREFIX.encode() in data:
                return _check_tournament(name, _large_tournament(file, data), kept)
        if path.name == manifests.NAME and data.startswith(b"tienlen-export/"):
            return _check_export(name, archives.in_folder(path.parent), kept)
        return _check_record(name, data, kept)
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        return _say(name, NOT_READ, f"{error.strerror}.")
    except Unreadable as error:
        return _say(name, NOT_READ, str(error))
    except Flaw as flaw:
        return _say(name, NOT_READ if flaw.code in UNREADABLE else INVALID, str(flaw))


def _check_record(name: str, data: bytes, kept: Kept) -> int:
    mistakes.refuse_other_files(data)
    if len(data) > _LARGEST_FILE:
        raise Unreadable("This is not a Tiến Lên record: it is far too large.")
    try:
        record = strict_json.loads(data)
    except strict_json.NotJson as error:
        raise Unreadable(f"This is not a Tiến Lên record, as it is not JSON: {error}.") from None
    mistakes.refuse_saved_errors(record)
    if tournaments.is_tournament(record):
        return _check_tournament(name, record, kept)
    hashes = verify(record).hashes
    seal = check_seal(record, kept.keys)
    confirmed = list(kept.confirm(record, hashes, seal))
    _print([*tell(record), *tell_seal(seal, kept.keys)])
    why = "The deal, every move and every payment follow from the seeds."
    return _say_valid(name, " ".join([why, *confirmed]), kept)


def _check_lines(name: str, chunks: Iterable[bytes], kept: Kept) -> int:
    records, faults = lines.Lines(kept), 0
    for fault in records.faults(chunks):
        faults += 1
        _print([fault])
    if faults:
        return _say(name, INVALID, f"Faults, each named above: {faults:,}.")
    _print(tell_lines(records, kept.keys))
    why = "In each record, the deal, every move and every payment follow from the seeds."
    return _say_valid(name, why, kept)


def _check_tournament(name: str, record: Json, kept: Kept) -> int:
    _print(tell_tournament(tournaments.verify_tournament(record, kept), kept.keys))
    return _say_valid(name, "Every draw, game, score and prize follows from the seeds.", kept)


def _large_tournament(file: IO[bytes], start: bytes) -> Json:
    data = start + file.read(tournaments.LARGEST_FILE + 1 - len(start))
    if len(data) > tournaments.LARGEST_FILE:
        raise Unreadable("This is larger than any tournament's record: the limit is 1 GiB.")
    return tournaments.read_large(data)


def _check_export(name: str, archive: Archive, kept: Kept) -> int:
    export, console = Export(archive, kept), Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Checking", total=len(export.manifest.files))
        faults = list(export.faults(lambda files: bar.advance(task, files)))
    if faults:
        _print(faults)
        return _say(name, INVALID, f"Faults, each named above: {len(faults):,}.")
    _print(tell_export(export, kept.keys))
    why = "Every file is as signed, every record is valid, and the ledger follows from them."
    return _say_valid(name, why, kept)


def _whole(file: IO[bytes], start: bytes) -> IO[bytes]:
    """A zip is read from its end, which a pipe does not allow."""
    if len(start) <= _LARGEST_FILE:
        return io.BytesIO(start)
    if not file.seekable():
        raise Unreadable("This zip is too large for a pipe. Save it, and give the file's name.")
    return file


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def _say_valid(name: str, why: str, kept: Kept) -> int:
    return _say(name, VALID, why if kept.keys else f"{why} {_UNSIGNED}")


def _say(name: str, verdict: int, why: str) -> int:
    _print([f"{name}: {('valid', 'INVALID', 'unreadable')[verdict]}. {why}"])
    return verdict


def _hash(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{64}", text.strip()):
        raise argparse.ArgumentTypeError("it must be 64 hexadecimal digits")
    return text.strip().lower()


def _receipt(name: str) -> Receipt:
    try:
        with Path(name).open("rb") as file:
            return Receipt.read(Note.read_saved(file.read(_LARGEST_RECEIPT)))
    except OSError as error:
        raise argparse.ArgumentTypeError(f"{name}: {error.strerror}") from None
    except Malformed as error:
        raise argparse.ArgumentTypeError(f"{name} is not a receipt, as {error}") from None
