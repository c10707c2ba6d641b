"""Errors that are shown to players, and how their input is quoted in one."""

from tienlen_service.plumbing.messages import Message


class WordedError(Exception):
    """An error whose `detail` can be put into a player's language."""

    def __init__(self, detail: Message) -> None:
        super().__init__(detail)
        self.detail = detail


def quoted(value: object) -> str:
    """Someone's input as a short, printable part of a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
