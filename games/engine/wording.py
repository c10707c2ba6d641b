"""Sentences for players, in both of the service's languages."""

from typing import NamedTuple


class Wording(NamedTuple):
    en: str
    vi: str


class WordedError(Exception):
    """An error whose `detail` a player can read."""

    def __init__(self, en: str, vi: str) -> None:
        super().__init__(en)
        self.detail = Wording(en, vi)


def quoted(value: object) -> str:
    """Someone's input as a short, printable part of a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
