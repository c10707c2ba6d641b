"""The hash chain over a game's header and moves (see docs/formats.md)."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
import rfc8785

HASHED_FIELDS = ("number", "seat", "action", "cards", "target", "by", "at")


def first_hash(header: Mapping[str, Any]) -> str:
    return hashlib.sha256(rfc8785.dumps(header)).hexdigest()


def next_hash(previous: str, move: Mapping[str, Any]) -> str:
    # With only text and small whole numbers, RFC 8785 is compact JSON with sorted keys.
    hashed = {field: move[field] for field in HASHED_FIELDS}
    for field in ("number", "seat", "target"):
        if type(hashed[field]) is float:
            hashed[field] = int(hashed[field])
    canonical = msgspec.json.encode(hashed, order="sorted")
    return hashlib.sha256(previous.encode() + canonical).hexdigest()
