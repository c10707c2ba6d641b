"""Sentences for players, and their gettext catalogues. Needs no Django, as the engine uses it."""

import gettext
from functools import cache
from pathlib import Path
from typing import Any, Self

CATALOGUES = Path(__file__).parents[1] / "locale"
DOMAIN = "django"


class Message(str):
    """English text that can still be put into another language. A value may be one too.

    >>> Message("There is no seat {seat}.", seat=5)
    'There is no seat 5.'
    """

    forms: tuple[str, ...]
    values: dict[str, Any]

    def __new__(cls, *forms: str, **values: Any) -> Self:
        """With two forms, the singular and the plural, the value `n` chooses between them."""
        message = super().__new__(cls, _filled("en", forms, values))
        message.forms, message.values = forms, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str, ...], dict[str, Any]]:
        return self.forms, self.values

    def to(self, language: str) -> str:
        return _filled(language, self.forms, self.values)


def plural(one: str, many: str, /, *, n: int, **values: Any) -> Message:
    return Message(one, many, n=n, **values)


def languages() -> list[str]:
    return ["en", *sorted(file.parts[-3] for file in CATALOGUES.glob(f"*/*/{DOMAIN}.mo"))]


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [language], fallback=True)


def _filled(language: str, forms: tuple[str, ...], values: dict[str, Any]) -> str:
    words = catalogue(language)
    text = words.ngettext(forms[0], forms[1], values["n"]) if forms[1:] else words.gettext(forms[0])
    return text.format_map(
        {name: v.to(language) if isinstance(v, Message) else v for name, v in values.items()}
    )
