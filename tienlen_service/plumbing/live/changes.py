"""How a waiting client learns of a change.

A watched row has a UUID key and a `version` that rises with each change. Writers announce
the row; a view says which versions its caller has seen; and the ASGI front does the waiting,
then calls the view again. With a `Feed`, a change is worked out once for all who watch it.
"""

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, Protocol, cast
from uuid import UUID

from django.conf import settings
from django.db import models, transaction
from django.http import HttpRequest

from tienlen_service.plumbing.counters import Slot, counters
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live import hints
from tienlen_service.plumbing.live.hints import Topic
from tienlen_service.plumbing.problems import Problem

ENVIRON_KEY = "tienlen.wait"


class Update(NamedTuple):
    """A watched row at one version, rendered once for all its subscribers."""

    version: int
    public: Any
    private: dict[UUID | None, Any]
    """By account. Each client is given only the entry for its own caller."""


class Feed(Protocol):
    """Renders a table's changes for streams, so that each client's view need not run again."""

    table: str

    def read(self, row: UUID, since: int) -> Update:
        """Build an update from the database, for clients that have version `since` or later."""

    def from_source(self, source: Any) -> Update:
        """Build an update from the object that a writer in this process gave to `announce`."""

    def events(self, wait: "Wait", topic: Topic, public: Any, own: Any) -> bytes | None:
        """The bytes to send one client, recorded in its `wait`. None reruns its view instead.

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
    """Set by a long poll's view: how long to wait for a change. None means a stream."""
    cursor: Any = None
    """The view's own note of what it has sent."""
    feed: Feed | None = None
    """Set by a stream's view, so that it is not called for most changes to that feed's rows."""
    caller: UUID | None = None
    throttle_key: UUID | None = None
    """Whose rate limits apply: the caller's id, or a separate one for read-only tokens."""
    access_ends_at: datetime | None = None
    """When the caller's token expires, which nobody announces."""
    slot: Slot | None = None
    resumed: bool = False
    """Set by the front after the first call of the view."""
    time_is_up: bool = False

    @property
    def player(self) -> UUID | None:
        """The caller, unless this client has a read-only token."""
        return self.caller if self.throttle_key == self.caller else None

    def claim(self, kind: SlotLimit, account: UUID | None, address: str) -> None:
        if self.resumed:
            return
        if not (account or settings.TIENLEN_THROTTLE):
            return
        limit = kind.per_account if account else kind.per_address
        holder = (self.throttle_key or account) if account else address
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

    `source` is for `Feed.from_source`, and saves this process from reading the change back.
    """
    transaction.on_commit(partial(hints.give, Topic.of(type(row), row.pk), version, source))
