"""Cards, sets of cards, and how people write them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from games.engine.wording import WordedError, quoted
from tienlen_service.plumbing.messages import Message

Card: TypeAlias = int
"""`rank * 4 + suit`, from 3S = 0 to 2H = 51."""

CardSet: TypeAlias = int
"""Bit `card` is set for each card. Sets of one size compare as plays do: from the top card down."""

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
SUITS = ("S", "C", "D", "H")
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)

TWO = RANKS.index("2")
TWOS: CardSet = 0b1111 << 4 * TWO
THREE_OF_SPADES: CardSet = 1
SPADES: CardSet = int("1" * len(RANKS), 16)
BLACK: CardSet = SPADES * 0b0011

_SUIT_SPELLINGS = ("S♠♤", "C♣♧", "D♦♢", "H♥♡")
_SPELLINGS = {
    spelling + suit_spelling: rank * 4 + suit
    for rank, name in enumerate(RANKS)
    for spelling in ((name, "T") if name == "10" else (name,))
    for suit, suit_spellings in enumerate(_SUIT_SPELLINGS)
    for suit_spelling in suit_spellings
}
_EMOJI_SELECTORS = re.compile("[\ufe0e\ufe0f]")
LONGEST_TEXT = 500


class UnreadableCard(WordedError):
    """Text that names no card, as opposed to a card that may not be played."""


def read_card(text: str) -> Card:
    """Read a card as people type it.

    >>> {read_card(text) for text in ("10H", "th", "10♥", "10♡", " 10♥️")}
    {31}
    """
    if text in _SPELLINGS:
        return _SPELLINGS[text]
    _check_length(len(text))
    spelling = _EMOJI_SELECTORS.sub("", unicodedata.normalize("NFKC", text)).strip().upper()
    if spelling not in _SPELLINGS:
        why = Message(
            "{text} is not a card. Write a rank and a suit, like 3S, 10D or QH.", text=quoted(text)
        )
        raise UnreadableCard(why)
    return _SPELLINGS[spelling]


def read_cards(text: str | Iterable[str]) -> tuple[Card, ...]:
    """Read a list of cards, or one string split by spaces or commas. Repeats are kept."""
    if isinstance(text, str):
        _check_length(len(text))
        words = unicodedata.normalize("NFKC", text).replace(",", " ").split()
    else:
        words = list(text)
        _check_length(sum(map(len, words)))
    return tuple(sorted(map(read_card, words)))


def _check_length(characters: int) -> None:
    """Normalising text, and finding the card named twice, can take the square of its length."""
    if characters > LONGEST_TEXT:
        why = Message("Too many cards: write them in {n} characters or fewer.", n=LONGEST_TEXT)
        raise UnreadableCard(why)


def card_set(cards: Iterable[Card]) -> CardSet:
    result = 0
    for card in cards:
        result |= 1 << int(card)  # One of numpy's integers would overflow.
    return result


def cards_in(cards: CardSet) -> tuple[Card, ...]:
    """From low to high."""
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return tuple(found)


def names(cards: CardSet) -> list[str]:
    """
    >>> names(read_set("qh, 3♠ td"))
    ['3S', '10D', 'QH']
    """
    return [NAMES[card] for card in cards_in(cards)]


def written(cards: CardSet) -> str:
    return " ".join(names(cards))


def read_set(text: str | Iterable[str]) -> CardSet:
    return card_set(read_cards(text))


def lowest(cards: CardSet) -> CardSet:
    """The set of only the lowest card."""
    return cards & -cards


def top_rank(cards: CardSet) -> int:
    return (cards.bit_length() - 1) // 4


def rank_counts(cards: CardSet) -> list[int]:
    """How many cards there are of each rank, from 3 to 2."""
    return [(cards >> shift & 0b1111).bit_count() for shift in range(0, 52, 4)]


def suits_in(cards: CardSet) -> int:
    """Bit `suit` is set for each suit that occurs."""
    for shift in (32, 16, 8, 4):
        cards |= cards >> shift
    return cards & 0b1111


def ranks_holding(cards: CardSet, count: int) -> CardSet:
    """The spade of each rank that has at least `count` cards, counting all ranks at once."""
    pairs = cards - (cards >> 1 & SPADES * 0b0101)
    counts = (pairs & BLACK) + (pairs >> 2 & BLACK)
    return (counts + SPADES * (8 - count)) >> 3 & SPADES
