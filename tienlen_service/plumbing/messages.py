"""Sentences for players, and their gettext catalogues. Needs no Django, as the engine uses it."""

import gettext
from functools import cache
from pathlib import Path
from string import Formatter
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
    return _Filler(language).vformat(text, (), values)


class _Filler(Formatter):
    def __init__(self, language: str) -> None:
        self._language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(
            value.to(self._language) if isinstance(value, Message) else value, format_spec
        )
        if "," not in format_spec:
            return text
        # A catalogue's way of writing a thousand gives its separator.
        return text.replace(",", Message("1,000").to(self._language).strip("01"))
