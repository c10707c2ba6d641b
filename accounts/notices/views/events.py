"""Reading my feed."""

from accounts.notices.schemas.events import Event, EventsQuery, event_of
from accounts.notices.services import feed
from accounts.views.base import Endpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.http.operations import operation


class Events(Endpoint):
    @operation(
        "list_events",
        scope="read",
        query=EventsQuery,
        answer=Page[Event],
        refusals=[feed.EVENTS_EXPIRED],
    )
    def get(self) -> Page[Event] | None:
        """List what has happened to me, oldest first, or wait for something to.

        Keep the last `id` and give it as `after`, and you miss nothing. Events are kept for 30
        days. A cursor that has missed some, or is from before a restore, gets 410.
        """
        after, limit, latest = (self.query[name] for name in ("after", "limit", "latest"))
        found = feed.read(self.player.id, after=after, limit=limit, latest=latest)
        if not found.events and self.long_poll(found.topic, found.version):
            return None
        rest = f"{site_of(self.request)}{self.request.path_info}?after={found.cursor}&limit={limit}"
        return Page(
            [event_of(*each) for each in found.events.items()], rest if found.has_more else None
        )
