"""Shared by `tienlen verify` and `watch-log`: parsing `--key`, and wording the results."""

import argparse
from collections.abc import Iterator, Sequence

from games.proof.exports import Export
from games.proof.lines import Lines
from games.proof.notes import Key, Malformed
from games.proof.seals import Seal

_ANY_KEY = "Anyone can make a key: compare it with the service's /api/v1/keys, or give --key."


def read_key(text: str) -> Key:
    """The value of `--key`."""
    try:
        return Key.read(text.strip().strip('"'))
    except Malformed as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def printable(line: str) -> str:
    """Safe for a terminal, whoever wrote the file that it quotes."""
    return "".join(c if c.isprintable() else "?" for c in line)


def tell_seal(seal: Seal | None, trusted: Sequence[Key]) -> Iterator[str]:
    if seal is None:
        yield "There is no seal, so anyone could have written this record."
        return
    yield f"Sealed as entry {seal.position} of the log {seal.checkpoint.origin}"
    yield from tell_key(seal.key, trusted)


def tell_export(export: Export, trusted: Sequence[Key]) -> Iterator[str]:
    manifest, statement = export.manifest, export.statement
    yield f"The export of player {manifest.player}, signed at {manifest.at}"
    yield from tell_key(manifest.key, trusted)
    yield f"Records: {export.sealed_by.total():,}"
    for key, count in export.sealed_by.items():
        yield f"  {count:,} sealed by {'that key' if key == manifest.key else f'the key {key}'}"
    yield from (f"  {said}" for said in export.checklist.confirmed)
    yield f"Ledger entries: {statement.entries:,}"
    yield f"  Payments, each as in its record: {statement.payments:,}, for {statement.won:+,} chips"
    for table, chips in (+statement.holds).items():
        yield f"  Held for {table}, which had not finished: {chips:,} chips"
    yield "Grants and adjustments, which no record explains"
    for entry in statement.unexplained:
        game = f", for game {entry.game}" if entry.game else ""
        yield f"  [{entry.id}] {entry.at} {entry.kind} {entry.amount:+,} ({entry.reason}){game}"
    yield "Chips: {:,} free and {:,} held".format(*statement.chips)
    for path in export.added:
        yield f"Not part of the export, and unchecked: {path}"


def tell_lines(lines: Lines, trusted: Sequence[Key]) -> Iterator[str]:
    for key, count in lines.sealed_by.items():
        if key is None:
            yield f"Records with no seal, which anyone could have written: {count:,}"
        else:
            yield f"Sealed records: {count:,}"
            yield from tell_key(key, trusted)
    yield from lines.checklist.confirmed


def tell_key(key: Key, trusted: Sequence[Key]) -> Iterator[str]:
    if trusted and key not in trusted:
        yield f"  by the key {key}, to which your key has handed over"
        return
    yield f"  by {'your' if trusted else 'the'} key {key}"
    if not trusted:
        yield f"  {_ANY_KEY}"
