"""Reading and posting a table's chat messages."""

from uuid import UUID

from games.services import sittings
from games.talk import models, services
from games.talk.schemas import Message, MessagesQuery, NewMessage, message_of
from games.views.base import GameEndpoint
from tienlen_service.plumbing import messages
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import each, page
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.live.hints import Topic
from tienlen_service.plumbing.problems import not_found

RATES = (
    Rate(messages.Message("messages"), 30, 60),
    Rate(messages.Message("messages in a day"), 1000, 24 * 3600),
)

_SEATED = ("not_found", "not_seated")


class Messages(GameEndpoint):
    @operation(
        "list_messages", scope="read", query=MessagesQuery, answer=Page[Message], refusals=_SEATED
    )
    def get(self, id: UUID) -> Page[Message] | None:
        """List what was said at my table, oldest first, in every game of its series that I sit at.

        Players whom I have blocked are left out. A game's stream ends with the game.
        After that, `wait` brings each new message.
        """
        sitting, query = sittings.load(id), self.query
        sitting.own_seat(self.player)
        series = sitting.game.series
        version = services.version_of(series)
        rows = services.heard_by(self.player.id, series, query["after_message"])
        found = page(self.request, query, [rows], ["id"], each(message_of))
        if not found.results and self.long_poll(Topic.of(models.Talk, series), version):
            return None
        return found

    @operation(
        "write_message",
        scope="play",
        body=NewMessage,
        answer=Message,
        status=201,
        refusals=_SEATED,
        example={"text": "Ván hay quá!"},
    )
    def post(self, id: UUID) -> Message:
        """Say something to those who sit at my table: before, during or after the game."""
        for rate in RATES:
            rate.spend(self.player.id)
        return message_of(services.write(game_id=id, player_id=self.player.id, **self.body))

    def replay(self, made: UUID) -> Message:  # type: ignore[override]
        # A key keeps the id of what was made as a UUID, which holds a number as well.
        for row in models.Message.objects.filter(id=made.int, player=self.player):
            return message_of(row)
        raise not_found()
