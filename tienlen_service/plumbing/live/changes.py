"""How a waiting client learns of a change.

A watched row has a UUID key and a `version` that rises with each change. Writers announce
the row; a view says which versions its caller has seen; and the ASGI front does the waiting,
then calls the view again.
"""

import logging
import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, cast
from uuid import UUID

from django.conf import settings
from django.db import Error, connection, models, transaction
from django.http import HttpRequest

from tienlen_service.plumbing.counters import Slot, counters
from tienlen_service.plumbing.db.transactions import on_sqlite
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem

logger = logging.getLogger(__name__)

CHANNEL = "tienlen_changes"
ENVIRON_KEY = "tienlen.wait"


class Topic(NamedTuple):
    table: str
    row: str

    @classmethod
    def of(cls, model: type[models.Model], key: UUID) -> "Topic":
        return cls(model._meta.db_table, key.hex)


class SlotLimit(NamedTuple):
    """How many connections of one kind a caller may hold open."""

    name: str
    per_account: int
    per_address: int


STREAMS = SlotLimit("open streams", 20, 50)
LONG_POLLS = SlotLimit("waiting requests", 200, 100)


@dataclass(slots=True)
class Wait:
    """Shared by the front and a view, over all the calls that serve one request."""

    seen: dict[Topic, int] = field(default_factory=dict)
    """Set by the view: call again when one of these versions is out of date."""
    seconds: float | None = None
    """Set by the view for a long poll, whose answers are held back. None makes a stream."""
    cursor: Any = None
    """The view's own note of what it has sent."""
    public: bool = False
    """Set by the view if all who have this URL and cursor get the same, so one call serves all."""
    caller: UUID | None = None
    slot: Slot | None = None
    resumed: bool = False
    time_is_up: bool = False

    def claim(self, kind: SlotLimit, account: UUID | None, address: str) -> None:
        if self.resumed:
            return
        self.caller = account
        if not (account or settings.TIENLEN_THROTTLE):
            return
        limit = kind.per_account if account else kind.per_address
        slot = Slot(f"slots:{kind.name}:{account or address}", secrets.token_hex(8))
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


def announce(row: models.Model, version: int) -> None:
    """Tell the row's watchers of its new version, once that is committed."""
    # On SQLite, watchers notice the commit itself.
    if not on_sqlite():
        transaction.on_commit(partial(_notify, Topic.of(type(row), row.pk), version))


def _notify(topic: Topic, version: int) -> None:
    # Outside the transaction, as NOTIFY would make all commits queue for one lock. If it is
    # lost, the front's own check finds the change within a second.
    try:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_notify(%s, %s)", [CHANNEL, f"{topic.table} {topic.row} {version}"]
            )
    except Error as error:
        logger.warning("A change was not announced: %s", error)
