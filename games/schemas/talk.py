"""Where a game's stream finds table talk, which `games.talk` keeps."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.dispatch import Signal

from games.services.sittings import Sitting
from tienlen_service.plumbing.http.answers import Output
from tienlen_service.plumbing.live.changes import Topic

listening = Signal()
"""Sent with the arguments of `said_after`. Its one receiver returns the `Said`."""


class Said(NamedTuple):
    messages: Sequence[Output]
    last: int
    """The id to ask after next time."""
    seen: dict[Topic, int]
    """Ask again when one of these is out of date."""


def said_after(sitting: Sitting, viewer: UUID | None, after: int) -> Said:
    """One who does not sit at the table gets nothing, and costs no query."""
    if not any(player.id == viewer for player in sitting.sitters):
        return Said([], after, {})
    [(_, said)] = listening.send(None, sitting=sitting, viewer=viewer, after=after)
    assert isinstance(said, Said)
    return said
