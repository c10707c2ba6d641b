"""Every draw's and every game's seed, from the one that the tournament committed to."""

import hmac
from collections.abc import Iterable
from typing import TypeVar

import rfc8785

from games.engine.notation import Json

T = TypeVar("T")


class Seeds:
    """Each is a keyed hash, so one that is shown tells nothing of another."""

    def __init__(self, seed: str, header: Json) -> None:
        # With the terms mixed in, each sealed game also vouches for the fee and the prizes.
        fixed = {field: header[field] for field in ("id", "terms", "entrants")}
        self._key = hmac.digest(bytes.fromhex(seed), rfc8785.dumps(fixed), "sha256")

    def of_draw(self, round: int) -> bytes:
        return _derived(self._key, f"draw {round}")

    def of_game(self, round: int, table: int, game: int) -> bytes:
        return _derived(self._key, f"game {round} {table} {game}")


def shuffled(items: Iterable[T], seed: bytes, purpose: str) -> list[T]:
    """The same under every Python, which `random.shuffle` does not promise."""
    by_lot = sorted(enumerate(items), key=lambda item: _derived(seed, f"{purpose} {item[0]}"))
    return [item for _, item in by_lot]


def _derived(key: bytes, label: str) -> bytes:
    return hmac.digest(key, label.encode(), "sha256")
