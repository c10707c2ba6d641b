"""My blocks, and reporting a player."""

from uuid import UUID

from accounts.moderation import models
from accounts.moderation.schemas import (
    BlockedPlayer,
    NewReport,
    Report,
    blocked_player_of,
    report_of,
)
from accounts.moderation.services import blocks, reports
from accounts.views.base import Endpoint, player_named
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, each, page


class Blocks(Endpoint):
    @operation("list_blocks", scope="read", query=PageQuery, answer=Page[BlockedPlayer])
    def get(self) -> Page[BlockedPlayer]:
        """List the players whom I have blocked, newest first."""
        mine = models.Block.objects.filter(player=self.player).select_related("blocked")
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(blocked_player_of))


class OneBlock(Endpoint):
    @operation("block", scope="play", status=204, refusals=["not_found", blocks.TOO_MANY_BLOCKS])
    def put(self, username: str) -> None:
        """Block a player, and end the invitations that wait between us.

        They cannot invite me, offer me a rematch, join a table where I sit or be quick-joined
        with me, and I do not get their messages.
        """
        blocks.block(player_id=self.player.id, blocked_id=player_named(username).id)

    @operation("unblock", scope="play", status=204, refusals=["not_found"])
    def delete(self, username: str) -> None:
        """Unblock a player."""
        blocks.unblock(player_id=self.player.id, blocked_id=player_named(username).id)


class Reports(Endpoint):
    @operation(
        "report",
        scope="play",
        body=NewReport,
        answer=Report,
        status=201,
        example={"player": "minh", "reason": "Insults everyone at the table."},
    )
    def post(self) -> Report:
        """Report a player to the operators. The player is not told."""
        return report_of(reports.report(reporter=self.player, **self.body))

    def replay(self, made: UUID) -> Report:
        return report_of(models.Report.objects.get(id=made))
