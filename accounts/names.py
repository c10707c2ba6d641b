"""Usernames: any alphabet. Which spellings are one name, and which names look alike."""

import hashlib
import re
import unicodedata
from functools import cache

from django.core.exceptions import ValidationError

from tienlen_service.plumbing.language import say

MAX_LENGTH = 32

# Letters and marks that draw nothing, and so could disguise one name as another.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Keyboards put the tone of "oa", "oe" and "uy" on either vowel: Hòa and Hoà, Thúy and Thuý.
_EARLY_TONE = re.compile("(o(?=.[ae])|u(?=.y))([\u0300\u0301\u0303\u0309\u0323])(.)")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Some type the Icelandic eth, whose capital cannot be told from Đ.
_ETH = str.maketrans("Ðð", "Đđ")


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def key_of(name: str) -> str:
    """What two spellings of one name share. Tone marks count: Lan and Lân are two people."""
    return unicodedata.normalize("NFKC", tidy(name).casefold())


def spelling_of(name: str) -> str:
    """What one name shares as it is typed on different keyboards."""
    decomposed = unicodedata.normalize("NFD", key_of(name).translate(_ETH))
    return _EARLY_TONE.sub(r"\1\3\2", decomposed)


def search_key_of(name: str) -> str:
    """With no case, tone marks or other accents. In hex, which every collation sorts alike."""
    return _ACCENTS.sub("", spelling_of(name)).replace("đ", "d").encode().hex()


def looks_of(name: str) -> set[str]:
    """Two names look alike if they share one of these. Digests, as they outlast an erased name.

    Case does not tell names apart, but it changes their shape: "Ian" looks like "lan" as it is
    written, and like a Cyrillic "іан" once in small letters.
    """
    shapes = {skeleton(form) for form in (tidy(name), key_of(name))}
    return {hashlib.sha256(shape.encode()).hexdigest() for shape in shapes}


def skeleton(name: str) -> str:
    """As in Unicode TS 39, and then without regard to case or keyboard."""
    return spelling_of(_plain(_plain(name.translate(_ETH)).casefold()))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFD", text).translate(_prototypes())


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each of the standard's pairs both ways round, so the target is the side
    with more partners, or else the longer or the first. Imported late: it reads a megabyte."""
    from confusable_homoglyphs.confusables import confusables_data as partners

    prototypes = {}
    for text, others in partners.items():
        target = min(text, others[0]["c"], key=lambda c: (-len(partners[c]), -len(c), c))
        # The data puts direction marks around right-to-left letters.
        if len(letter := text.strip("\u200e")) == 1:
            prototypes[ord(letter)] = target.strip("\u200e")
    return prototypes


def validate_username(name: str) -> None:
    allowed = all(unicodedata.category(c)[0] in "LMN" or c in " ._-" for c in name)
    starts_well = name[:1].isalnum() or name[:1] == "_"
    plain = "  " not in name and not _INVISIBLE.search(name)
    if not (allowed and starts_well and plain and len(name) <= MAX_LENGTH):
        raise ValidationError(
            say(
                "Use up to {most} letters, digits, single spaces, dots, hyphens or "
                "underscores, starting with a letter or digit.",
                most=MAX_LENGTH,
            )
        )
