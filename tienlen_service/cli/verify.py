"""`tienlen verify`: checks records with no database, settings or network."""

import argparse
import re
import sys
from pathlib import Path

from games.engine.story import tell
from games.engine.verify import UNREADABLE, Flaw, verify
from tienlen_service.plumbing import strict_json

VALID, INVALID, NOT_READ = 0, 1, 2
_LARGEST_FILE = 16 << 20


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tienlen verify",
        description="Check game records, and tell each game in words.",
        epilog="Exits with 0 if all are valid, 1 if one is invalid, and 2 if one cannot be read.",
    )
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a record, or - for standard input"
    )
    parser.add_argument(
        "--head", metavar="HASH", type=_hash, help="also check a game's `head` that you kept"
    )
    options = parser.parse_args(argv)
    return max([_check(name, options.head) for name in options.files])


def _check(name: str, head: str | None) -> int:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            return _say(name, NOT_READ, "This is not a Tiến Lên record: it is far too large.")
        record = strict_json.loads(data)
        hashes = verify(record).hashes
    except OSError as error:
        return _say(name, NOT_READ, f"{error.strerror}.")
    except strict_json.NotJson as error:
        return _say(name, NOT_READ, f"This is not a Tiến Lên record, as it is not JSON: {error}.")
    except Flaw as flaw:
        return _say(name, NOT_READ if flaw.code in UNREADABLE else INVALID, str(flaw))
    if head and head not in hashes:
        return _say(name, INVALID, f"The head {head} is not in this record's history.")
    print("\n".join(tell(record)))
    kept = f" Your head is the history up to move {hashes.index(head)}." if head else ""
    return _say(name, VALID, f"The deal, every move and every payment follow from the seeds.{kept}")


def _say(name: str, verdict: int, why: str) -> int:
    print(f"{name}: {('valid', 'INVALID', 'unreadable')[verdict]}. {why}")
    return verdict


def _hash(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{64}", text.strip()):
        raise argparse.ArgumentTypeError("a head is 64 hexadecimal digits")
    return text.strip().lower()
