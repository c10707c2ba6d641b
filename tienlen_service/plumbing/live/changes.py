"""How a waiting client learns of a change.

A watched row has a UUID key and a `version` that rises with each change. Writers announce
the row; a view says which versions its caller has seen; and the ASGI front does the waiting,
then calls the view again. With a `Feed`, a change is worked out once for all who watch it.
"""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Protocol, cast
from uuid import UUID

from django.conf import settings
from django.db import models, transaction
from django.http import HttpRequest

from tienlen_service.plumbing.counters import Slot, counters
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live import hints
from tienlen_service.plumbing.live.hints import Topic as Topic
from tienlen_service.plumbing.problems import Problem

ENVIRON_KEY = "tienlen.wait"


class News(NamedTuple):
    """A row at one version, ready to send."""

    version: int
    public: Any
    private: dict[UUID | None, Any]
    """By caller. A client is handed its own caller's part alone, and the rest is dropped."""


class Feed(Protocol):
    table: str

    def read(self, row: UUID, since: int) -> News:
        """From the database, for clients who have seen version `since` or a later one."""

    def news(self, source: Any) -> News:
        """From what a writer in this process gave to `announce`."""

    def events(self, wait: "Wait", topic: Topic, public: Any, own: Any) -> bytes | None:
        """One client's share, noted in its `wait`. None has the view called instead.

        This runs in the event loop, so it must be quick and cannot use the database.
        """


class SlotLimit(NamedTuple):
    """How many connections of one kind a caller may hold open."""

    name: str
    per_account: int
    per_address: int


STREAMS = SlotLimit("open streams", 20, 150)
LONG_POLLS = SlotLimit("waiting requests", 200, 200)


@dataclass(slots=True)
class Wait:
    """Shared by the front and a view, over all the calls that serve one request."""

    seen: dict[Topic, int] = field(default_factory=dict)
    """Set by the view: call again when one of these versions is out of date."""
    seconds: float | None = None
    """Set by the view for a long poll, whose answers are held back. None makes a stream."""
    cursor: Any = None
    """The view's own note of what it has sent."""
    feed: Feed | None = None
    """Set by a stream's view, so that it is not called for most changes to that feed's rows."""
    caller: UUID | None = None
    allowance: UUID | None = None
    """Whose limits the request counts against: the caller's, unless it can only read."""
    slot: Slot | None = None
    resumed: bool = False
    time_is_up: bool = False

    @property
    def player(self) -> UUID | None:
        """The caller, if this client could play for them."""
        return self.caller if self.allowance == self.caller else None

    def claim(self, kind: SlotLimit, account: UUID | None, address: str) -> None:
        if self.resumed:
            return
        if not (account or settings.TIENLEN_THROTTLE):
            return
        limit = kind.per_account if account else kind.per_address
        holder = (self.allowance or account) if account else address
        slot = Slot(f"slots:{kind.name}:{holder}", secrets.token_hex(8))
        if not counters().claim(slot, limit):
            raise Problem(
                "throttled",
                say(
                    "You already have {limit} {name}. Close one first.", limit=limit, name=kind.name
                ),
                retry_after=5,
            )
        self.slot = slot


def wait_of(request: HttpRequest) -> Wait | None:
    """None when Django is called without the front, which leaves nobody to do the waiting."""
    return cast(Wait | None, request.META.get(ENVIRON_KEY))


def announce(row: models.Model, version: int, *, source: object = None) -> None:
    """Tell the row's watchers of its new version, once that is committed.

    `source` is for `Feed.news`, and saves this process from reading the change back.
    """
    transaction.on_commit(partial(hints.give, Topic.of(type(row), row.pk), version, source))
