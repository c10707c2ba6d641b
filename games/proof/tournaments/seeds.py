"""Every draw's and every game's seed, from those that the tournament committed to."""

import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

import rfc8785

from games.engine.notation import Json
from games.proof.tournaments.records import RenewalJson

T = TypeVar("T")


class Seeds:
    """Each is a keyed hash, so one that is shown tells nothing of another."""

    def __init__(self, seed: str, header: Json, renewals: Sequence[RenewalJson] = ()) -> None:
        # With the terms mixed in, each sealed game also vouches for the fee and the prizes.
        fixed = rfc8785.dumps({field: header[field] for field in ("id", "terms", "entrants")})
        seeds = [seed, *(renewal["seed"] for renewal in renewals)]
        self._keys = [hmac.digest(bytes.fromhex(each), fixed, "sha256") for each in seeds]
        self.renewals = list(renewals)

    def of_draw(self, round: int) -> bytes:
        return _derived(self._key(round, table=1, game=0), f"draw {round}")

    def of_game(self, round: int, table: int, game: int) -> bytes:
        return _derived(self._key(round, table, game), f"game {round} {table} {game}")

    def _key(self, round: int, table: int, game: int) -> bytes:
        """That of the latest seed that holds here. A round's draw counts as its game 0."""
        for renewal, key in zip(reversed(self.renewals), reversed(self._keys), strict=False):
            if renewal["round"] < round:
                return key
            games = renewal["from_games"]
            if renewal["round"] == round and (not games or games[table - 1] <= game):
                return key
        return self._keys[0]


def shuffled(items: Iterable[T], seed: bytes, purpose: str) -> list[T]:
    """The same under every Python, which `random.shuffle` does not promise."""
    by_lot = sorted(enumerate(items), key=lambda item: _derived(seed, f"{purpose} {item[0]}"))
    return [item for _, item in by_lot]


def _derived(key: bytes, label: str) -> bytes:
    return hmac.digest(key, label.encode(), "sha256")
