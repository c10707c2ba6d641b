"""Reading and writing the terminal. Nothing from the service is ever taken for markup."""

import io
import sys
import unicodedata

from rich.console import Console
from rich.text import Text

from tienlen_client.types import Seat

_console = Console(soft_wrap=True)
_SUITS_AS_LETTERS = str.maketrans("♠♣♦♥", "SCDH")


def tolerate_any_text() -> None:
    """Backspace can leave half of a Vietnamese letter, and not every terminal can show one."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def show(*parts: str | Text) -> None:
    line = Text.assemble(*parts)
    line.plain = "".join(c if c.isprintable() or c == "\n" else "?" for c in line.plain)
    if not _console.encoding.startswith("utf"):
        line.plain = line.plain.translate(_SUITS_AS_LETTERS)
    _console.print(line)


def ask(question: str) -> str:
    return unicodedata.normalize("NFKC", input(f"{question}> ")).strip().lower()


def name_of(seat: Seat) -> str:
    if seat["bot"]:
        return f"{seat['bot']} bot {seat['seat']}"
    player = seat["player"] or seat["invited"]
    if player is None:
        return "a free seat"
    name = player["username"] or "a deleted player"
    return f"{name} (program)" if player.get("program") else name
