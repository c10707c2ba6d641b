"""Recognises files that are given to the verifier by mistake, and says what to give instead."""

import re

from games.engine.notation import Json
from games.proof.archives import Unreadable

_BY_FIRST_BYTES = {
    rb"\W{0,9}tienlen-receipt/": "This is a receipt. Give it with --receipt, beside a record.",
    rb"\W{0,9}id,at,kind,": "This is a ledger alone. Give the whole export, as a zip or a folder.",
    rb"\xff\xfeP\x00K\x00\x03\x00": (
        "This zip was ruined by being saved as text, as Windows PowerShell's > does. Download it "
        "again, with a browser or curl's -o."
    ),
    # Gzip, 7-Zip, RAR and tar.
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|.{257}ustar *\x00": (
        "This is packed, but not as a zip. Unpack it, and check the folder."
    ),
}


def refuse_other_files(data: bytes) -> None:
    for start, advice in _BY_FIRST_BYTES.items():
        if re.match(start, data, re.DOTALL):
            raise Unreadable(advice)


def refuse_saved_errors(document: Json) -> None:
    """`curl > file` saves a refusal as readily as a record."""
    match document:
        case {"status": int(status), "detail": str(detail)} if "header" not in document:
            raise Unreadable(
                f"This is not a Tiến Lên record, but the service's refusal ({status}) to give "
                f"one: {detail[:200]}"
            )
