"""Sentences for players."""

from typing import NamedTuple

from tienlen_service.plumbing.messages import Message


class Wording(NamedTuple):
    """The engine's `en` is a `Message`, so it can be put into any language."""

    en: str
    vi: str


class WordedError(Exception):
    """An error whose `detail` a player can read. It takes a `Message`, or both wordings."""

    def __init__(self, en: str, vi: str | None = None) -> None:
        super().__init__(en)
        self.detail = worded(as_message(en, vi))


class _Given(Message):
    """A caller's own wordings, which no catalogue holds."""

    def to(self, language: str) -> str:
        return str(self.values["vi" if language == "vi" else "en"])


def as_message(en: str, vi: str | None) -> Message:
    return en if isinstance(en, Message) else _Given("{en}", en=en, vi=vi or en)


def worded(message: Message) -> Wording:
    return Wording(message, message.to("vi"))


def quoted(value: object) -> str:
    """Someone's input as a short, printable part of a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
