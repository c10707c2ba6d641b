"""Usernames: any alphabet, and unique without regard to case or Unicode form."""

import re
import unicodedata

from django.core.exceptions import ValidationError

from tienlen_service.plumbing.language import say

MAX_LENGTH = 32

# Letters and marks that draw nothing, and so could disguise one name as another.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def key_of(name: str) -> str:
    """What two spellings of one name share. Tone marks count: Lan and Lân are two people."""
    return unicodedata.normalize("NFKC", tidy(name).casefold())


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
