"""The shuffle and the deal, which anyone can redo from the seeds (see docs/formats.md)."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count

from games.engine.cards import Card, CardSet, card_set, lowest
from games.engine.rules import Rules
from games.engine.state import Seat

MAX_CLIENT_SEED = 64


def commitment_to(server_seed: bytes) -> str:
    return hashlib.sha256(server_seed).hexdigest()


def shuffle(server_seed: bytes, client_seeds: Sequence[str]) -> list[Card]:
    encoded = [seed.encode() for seed in client_seeds]
    salt = b"".join(len(seed).to_bytes(2, "big") + seed for seed in encoded)
    random_bytes = _random_bytes(server_seed, salt)
    deck = list(range(52))
    for i in range(51, 0, -1):
        # Bytes from here up would favour the low positions.
        limit = 256 - 256 % (i + 1)
        j = next(byte for byte in random_bytes if byte < limit) % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def deal(
    deck: Sequence[Card], seats: int, rules: Rules, opener: Seat | None = None
) -> tuple[CardSet, ...]:
    """The hands. In a 17-card deal the opener, by default the lowest card, takes the last card."""
    each = rules.cards_each(seats)
    hands = [card_set(deck[seat : seats * each : seats]) for seat in range(seats)]
    if each == 17:
        hands[holder_of_lowest(hands) if opener is None else opener] |= card_set(deck[51:])
    return tuple(hands)


def holder_of_lowest(hands: Sequence[CardSet]) -> Seat:
    return min(range(len(hands)), key=lambda seat: lowest(hands[seat]))


def _random_bytes(key: bytes, salt: bytes) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(key, salt + block.to_bytes(4, "big"), "sha256")
