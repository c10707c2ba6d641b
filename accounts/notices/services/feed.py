"""A player's feed of events: adding to it, and reading it from a cursor."""

import time
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import BigIntegerField, F, Value
from django.db.models.functions import Greatest

from accounts.models import Player
from accounts.notices.models import Event, Feed
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.db.transactions import before_commit, writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import announce
from tienlen_service.plumbing.live.hints import Topic
from tienlen_service.plumbing.problems import Problem, new_code

KEEP_FOR = timedelta(days=30)
EVENTS_EXPIRED = new_code("events_expired", 410)


def add(reader: Player, type: str, **about: object) -> None:
    """`type` names a declared kind, and `about` gives columns of `Event`."""
    if reader.username is not None:
        before_commit(_write, Event(feed_id=reader.id, type=type, **about))


def _write(events: list[Event]) -> None:
    """All of a transaction's events at once, so that feeds are the last locks that it takes."""
    ids, base = sorted({event.feed_id for event in events}), _new_base()
    Feed.objects.bulk_create([Feed(id, base, base) for id in ids], ignore_conflicts=True)
    feeds, now = _locked(ids), clock.now()
    for event in events:
        feed = feeds[event.feed_id]
        feed.version += 1
        event.number, event.at = feed.version - feed.base, now
    Event.objects.bulk_create(events)
    Feed.objects.bulk_update(feeds.values(), ["version"])
    for feed in feeds.values():
        announce(feed, feed.version)


def _locked(ids: Collection[UUID]) -> dict[UUID, Feed]:
    rows = Feed.objects.filter(id__in=ids).order_by("id").select_for_update(no_key=True)
    return {feed.id: feed for feed in rows}


def _new_base() -> int:
    """The time in microseconds: past any id that was given out, even one that a restore lost."""
    return time.time_ns() // 1000


def expire_cursors() -> None:
    """After a restore. The events stay, under new ids."""
    for batch in batches([Feed.objects.all()], ["id"], 500):
        base = Greatest(F("version") + 1, Value(_new_base(), BigIntegerField()))
        with writing():
            feeds = Feed.objects.filter(id__in=_locked([feed.id for feed in batch]))
            feeds.update(base=base, version=F("version") - F("base") + base)


class Reading(NamedTuple):
    events: dict[int, Event]
    """By id, oldest first."""
    cursor: int
    has_more: bool
    topic: Topic
    version: int
    """Read again when the topic is past this, which it already is if there are more."""


def read(player_id: UUID, *, after: int, limit: int, latest: bool = False) -> Reading:
    """The first `limit` events after the cursor, or else the `latest` ones."""
    feed = Feed.objects.filter(id=player_id).first() or Feed(player_id, 0, 0)
    if after and not feed.base <= after <= feed.version:
        raise _expired()
    seen, last = after - feed.base if after else 0, feed.version - feed.base
    kept = Event.objects.filter(feed=player_id)
    unseen = kept.filter(number__gt=max(seen, last - limit) if latest else seen, number__lte=last)
    rows = list(unseen.select_related("player").order_by("number")[:limit]) if seen < last else []
    # A cursor stays good, however old, until an event that follows it has been pruned.
    skips = seen < last and not (rows and rows[0].number == seen + 1)
    if after and skips and not kept.filter(number__lte=seen + 1).exists():
        raise _expired()
    events = {feed.base + row.number: row for row in rows}
    cursor = max(events, default=after)
    has_more = len(rows) == limit and cursor < feed.version
    topic = Topic.of(Feed, player_id)
    return Reading(events, cursor, has_more, topic, cursor if has_more else feed.version)


def _expired() -> Problem:
    return Problem(
        EVENTS_EXPIRED,
        say(
            "The events after this one are no longer kept, or the service has been restored from "
            "a backup. Read your games afresh, and start again from 0."
        ),
    )
