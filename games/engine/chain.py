"""The hash chain over a game's header and moves (see docs/audit.md)."""

import hashlib
from collections.abc import Mapping
from typing import Any

import rfc8785

FORMAT = "tienlen-record/1"
HASHED_FIELDS = ("number", "seat", "action", "cards", "target", "by", "at")
MOVERS = ("player", "bot", "timeout", "order")


def first_hash(header: Mapping[str, Any]) -> str:
    return hashlib.sha256(rfc8785.dumps(header)).hexdigest()


def next_hash(previous: str, move: Mapping[str, Any]) -> str:
    hashed = {field: move[field] for field in HASHED_FIELDS}
    return hashlib.sha256(previous.encode() + rfc8785.dumps(hashed)).hexdigest()
