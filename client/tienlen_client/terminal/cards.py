"""Cards as the terminal shows them, and as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from rich.text import Text

_SIGNS = {"S": "♠", "C": "♣", "D": "♦", "H": "♥"}
_COLOURS = {"S": "bold", "C": "bold green", "D": "bold blue", "H": "bold red"}
_AS_LETTERS = str.maketrans("♠♣♦♥♤♧♢♡,", "SCDHSCDH ", "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9TJQKA])([SCDH]?)")


def shown(cards: Iterable[str]) -> Text:
    return Text(" ").join(Text(card[:-1] + _SIGNS[card[-1]], _COLOURS[card[-1]]) for card in cards)


def typed_cards(typed: str, hand: list[str]) -> list[str]:
    """A rank needs no suit where the hand leaves no choice. Raises `ValueError`, with the reason.

    >>> typed_cards("t♥, j Qs", ["3S", "10H", "JD", "QS", "QH"])
    ['10H', 'QS', 'JD']
    """
    text = unicodedata.normalize("NFKC", typed).translate(_AS_LETTERS).upper()
    for word in text.split():
        if _CARD.sub("", word):
            raise ValueError(f"{word[:20]} is not a card. Write cards like 9s 9h, or 9 9.")
    found = [(rank.replace("T", "10"), suit) for rank, suit in _CARD.findall(text)]
    cards = [rank + suit for rank, suit in found if suit]
    for rank, count in Counter(rank for rank, suit in found if not suit).items():
        held = [card for card in hand if card[:-1] == rank and card not in cards]
        if len(held) < count:
            raise ValueError(f"You do not hold that many of the rank {rank}.")
        if len(held) > count:
            raise ValueError(f"You hold {shown(held)}. Give the suits.")
        cards += held
    return cards
