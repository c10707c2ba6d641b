"""Who waits for which row, and telling them of its changes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol
from uuid import UUID

from tienlen_service.front.versions import Versions
from tienlen_service.plumbing.live import hints
from tienlen_service.plumbing.live.changes import Feed, News, Topic, Wait

logger = logging.getLogger(__name__)


class Watch(Protocol):
    """A waiting client."""

    wait: Wait
    followed: tuple[Topic, ...]
    must_look: bool
    """While this is set it is told nothing, and its `wait` is not to be read."""

    def look(self) -> None:
        """Have the view called."""

    def hear(self, topic: Topic, public: Any, own: Any) -> None: ...


@dataclass(slots=True)
class _Audience:
    watches: set[Watch] = field(default_factory=set)
    feed: Feed | None = None
    reading: asyncio.Task[None] | None = None


class Watcher:
    def __init__(self, in_thread: Callable[[Callable[[], News]], Awaitable[News]]) -> None:
        self._in_thread, self._soon = in_thread, asyncio.get_running_loop().call_soon_threadsafe
        self._audiences: dict[Topic, _Audience] = {}
        self._versions = Versions(lambda topic, version: self._soon(self._learn, topic, version))
        hints.courier = self._committed

    def follow(self, watch: Watch, seen: dict[Topic, int]) -> None:
        """Replace what the client watches, and have it catch up. With nothing, it stops."""
        for topic in watch.followed:
            if topic not in seen:
                self._audiences[topic].watches.remove(watch)
                if not self._audiences[topic].watches:
                    del self._audiences[topic], self._versions.latest[topic.table][topic.row]
        watch.followed = tuple(seen)
        for topic, version in seen.items():
            if topic not in self._audiences:
                self._audiences[topic] = _Audience()
                self._versions.watch(topic, version)
            audience = self._audiences[topic]
            audience.watches.add(watch)
            audience.feed = audience.feed or _feed_for(watch, topic)
            if version < self._latest(topic):
                self._catch_up(topic, [watch])

    def _committed(self, topic: Topic, version: int, source: object) -> None:
        """In the writer's thread. Nothing that goes wrong here may fail its request."""
        if audience := self._audiences.get(topic):
            try:
                news = audience.feed.news(source) if audience.feed and source else None
            except Exception:
                logger.exception("A change cannot be shown")
                news = None
            self._soon(self._learn, topic, news.version if news else version, news)
        self._versions.announce(topic, version)

    def _learn(self, topic: Topic, version: int, news: News | None = None) -> None:
        if topic not in self._audiences or (news is None and version <= self._latest(topic)):
            return
        self._versions.latest[topic.table][topic.row] = max(version, self._latest(topic))
        if news:
            for watch in self._behind(topic, version):
                if _feed_for(watch, topic):
                    watch.hear(topic, news.public, news.private.get(watch.wait.caller))
        self._catch_up(topic, self._behind(topic, self._latest(topic)))

    def _catch_up(self, topic: Topic, watches: list[Watch]) -> None:
        audience = self._audiences[topic]
        for watch in watches:
            if not (feed := _feed_for(watch, topic)):
                watch.look()
            elif not audience.reading:
                audience.reading = asyncio.create_task(self._read(topic, audience, feed))

    async def _read(self, topic: Topic, audience: _Audience, feed: Feed) -> None:
        """Once for all who are behind. If it fails, each one's own call will tell it why."""
        wanted, news = self._latest(topic) if topic in self._audiences else 0, None
        try:
            if seen := [watch.wait.seen[topic] for watch in self._behind(topic, wanted)]:
                news = await self._in_thread(partial(feed.read, UUID(topic.row), min(seen)))
        except Exception as error:
            logger.warning("A change cannot be read: %s: %s", type(error).__name__, error)
        audience.reading = None
        if news is None:
            for watch in self._behind(topic, wanted):
                watch.look()
        else:
            self._learn(topic, news.version, news)

    def _latest(self, topic: Topic) -> int:
        return self._versions.latest[topic.table][topic.row]

    def _behind(self, topic: Topic, version: int) -> list[Watch]:
        watches = self._audiences[topic].watches if topic in self._audiences else ()
        return [w for w in watches if not w.must_look and w.wait.seen.get(topic, version) < version]


def _feed_for(watch: Watch, topic: Topic) -> Feed | None:
    feed = watch.wait.feed
    return feed if feed and feed.table == topic.table else None
