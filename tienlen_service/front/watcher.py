"""Keeps the subscribers of each watched row, and passes the row's changes on to them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol
from uuid import UUID

from tienlen_service.front.versions import Versions
from tienlen_service.plumbing.live import hints
from tienlen_service.plumbing.live.changes import Feed, Update, Wait
from tienlen_service.plumbing.live.hints import Topic

logger = logging.getLogger(__name__)


class Subscriber(Protocol):
    """A waiting client."""

    wait: Wait
    followed: tuple[Topic, ...]
    needs_refresh: bool
    """Set until its view has run again. Meanwhile it gets no updates, and `wait` may change."""

    def refresh(self) -> None:
        """Run the client's view again."""

    def on_update(self, topic: Topic, public: Any, own: Any) -> None: ...


@dataclass(slots=True)
class _Subscription:
    subscribers: set[Subscriber] = field(default_factory=set)
    feed: Feed | None = None
    reading: asyncio.Task[None] | None = None


class Watcher:
    def __init__(self, in_thread: Callable[[Callable[[], Update]], Awaitable[Update]]) -> None:
        self._in_thread, self._soon = in_thread, asyncio.get_running_loop().call_soon_threadsafe
        self._subscriptions: dict[Topic, _Subscription] = {}
        self._versions = Versions(lambda topic, version: self._soon(self._publish, topic, version))
        hints.local_handler = self._committed

    def follow(self, client: Subscriber, seen: dict[Topic, int]) -> None:
        """Subscribe the client to exactly the rows in `seen`, and send it what it has missed."""
        for topic in client.followed:
            if topic not in seen:
                self._subscriptions[topic].subscribers.remove(client)
                if not self._subscriptions[topic].subscribers:
                    del self._subscriptions[topic], self._versions.latest[topic.table][topic.row]
        client.followed = tuple(seen)
        for topic, version in seen.items():
            if topic not in self._subscriptions:
                self._subscriptions[topic] = _Subscription()
                self._versions.watch(topic, version)
            subscription = self._subscriptions[topic]
            subscription.subscribers.add(client)
            subscription.feed = subscription.feed or _feed_for(client, topic)
            if version < self._latest(topic):
                self._catch_up(topic, [client])

    def _committed(self, topic: Topic, version: int, source: object) -> None:
        """Runs in the writer's thread after a commit, so an error here must not escape."""
        if subscription := self._subscriptions.get(topic):
            feed = subscription.feed
            try:
                update = feed.from_source(source) if feed and source else None
            except Exception:
                logger.exception("A change cannot be shown")
                update = None
            self._soon(self._publish, topic, update.version if update else version, update)
        self._versions.announce(topic, version)

    def _publish(self, topic: Topic, version: int, update: Update | None = None) -> None:
        if topic not in self._subscriptions or (update is None and version <= self._latest(topic)):
            return
        self._versions.latest[topic.table][topic.row] = max(version, self._latest(topic))
        if update:
            for client in self._behind(topic, version):
                if _feed_for(client, topic):
                    client.on_update(topic, update.public, update.private.get(client.wait.caller))
        self._catch_up(topic, self._behind(topic, self._latest(topic)))

    def _catch_up(self, topic: Topic, subscribers: list[Subscriber]) -> None:
        subscription = self._subscriptions[topic]
        for client in subscribers:
            if not (feed := _feed_for(client, topic)):
                client.refresh()
            elif not subscription.reading:
                subscription.reading = asyncio.create_task(self._read(topic, subscription, feed))

    async def _read(self, topic: Topic, subscription: _Subscription, feed: Feed) -> None:
        """Read a change once for all clients that lack it. On failure, rerun each one's view."""
        wanted, update = self._latest(topic) if topic in self._subscriptions else 0, None
        try:
            if seen := [client.wait.seen[topic] for client in self._behind(topic, wanted)]:
                update = await self._in_thread(partial(feed.read, UUID(topic.row), min(seen)))
        except Exception as error:
            logger.warning("A change cannot be read: %s: %s", type(error).__name__, error)
        subscription.reading = None
        if update is None:
            for client in self._behind(topic, wanted):
                client.refresh()
        else:
            self._publish(topic, update.version, update)

    def _latest(self, topic: Topic) -> int:
        return self._versions.latest[topic.table][topic.row]

    def _behind(self, topic: Topic, version: int) -> list[Subscriber]:
        subscribers = self._subscriptions[topic].subscribers if topic in self._subscriptions else ()
        return [
            s
            for s in subscribers
            if not s.needs_refresh and s.wait.seen.get(topic, version) < version
        ]


def _feed_for(client: Subscriber, topic: Topic) -> Feed | None:
    feed = client.wait.feed
    return feed if feed and feed.table == topic.table else None
