"""Refuses bot levels whose search failed to compile, as reported by the bots' worker."""

from collections.abc import Iterable

from games.bots.levels import SEARCHING
from tienlen_service.plumbing import workers
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid

_SEARCH_FAILED = "search-failed"


def check_available(levels: Iterable[str], *, field: str) -> None:
    """One whose search is still being compiled is available: its moves wait."""
    level = next((level for level in levels if level in SEARCHING), None)
    if level and workers.is_announced(_SEARCH_FAILED):
        why = say("The {level} bot cannot run on this server. Choose another level.", level=level)
        raise invalid(field, why)


def announce_failed_search() -> None:
    """Runs for as long as this worker does."""
    workers.announce([_SEARCH_FAILED])
