"""My blocks, and reporting a player."""

from typing import Annotated
from uuid import UUID

from rest_framework import serializers

from accounts.api.endpoint import Endpoint
from accounts.api.fields import Username
from accounts.api.players import Player, find
from accounts.moderation import blocks, models, reports
from tienlen_service.plumbing.http.answers import Output, Page, Time, about
from tienlen_service.plumbing.http.fields import FreeText, Input, Whole
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, each, page


class BlockedPlayer(Player):
    since: Annotated[Time, about("When I blocked them.")]


def _blocked(block: models.Block) -> BlockedPlayer:
    return BlockedPlayer.of(block.blocked, since=block.created_at)


class Blocks(Endpoint):
    @operation("list_blocks", scope="read", query=PageQuery, answer=Page[BlockedPlayer])
    def get(self) -> Page[BlockedPlayer]:
        """List the players whom I have blocked, newest first."""
        mine = models.Block.objects.filter(player=self.player).select_related("blocked")
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(_blocked))


class OneBlock(Endpoint):
    @operation("block", scope="play", status=204, refusals=["not_found", blocks.TOO_MANY_BLOCKS])
    def put(self, username: str) -> None:
        """Block a player, and decline their waiting invitations.

        They cannot invite me, offer me a rematch, join a table where I sit or be quick-joined
        with me, and I do not get their messages.
        """
        blocks.block(player_id=self.player.id, blocked_id=find(username).id)

    @operation("unblock", scope="play", status=204, refusals=["not_found"])
    def delete(self, username: str) -> None:
        """Unblock a player."""
        blocks.unblock(player_id=self.player.id, blocked_id=find(username).id)


class NewReport(Input):
    player = Username(help_text="A username, or a player's id.")
    game = serializers.UUIDField(required=False, allow_null=True)
    message = Whole(1, required=False, allow_null=True, help_text="The id of a message of theirs.")
    reason = FreeText(max_length=1000, multiline=True)


class Report(Output):
    id: UUID
    player: Player
    game: UUID | None
    message: int | None
    reason: str
    created_at: Time


def _report(report: models.Report) -> Report:
    return Report.of(report, player=Player.of(report.player))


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
        return _report(reports.report(reporter=self.player, **self.body))

    def replay(self, made: UUID) -> Report:
        return _report(models.Report.objects.get(id=made))
