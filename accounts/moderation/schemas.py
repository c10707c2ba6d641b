"""Blocks and reports."""

from typing import Annotated
from uuid import UUID

from rest_framework import serializers

from accounts.moderation import models
from accounts.schemas.fields import Username
from accounts.schemas.players import Player
from tienlen_service.plumbing.http.answers import Output, Time, about
from tienlen_service.plumbing.http.fields import FreeText, Input, StrictInteger, Text


class BlockedPlayer(Player):
    since: Annotated[Time, about("When I blocked them.")]


def blocked_player_of(block: models.Block) -> BlockedPlayer:
    return BlockedPlayer.of(block.blocked, since=block.created_at)


class NewReport(Input):
    player = Username(help_text="A username, or a player's id.")
    game = serializers.UUIDField(required=False, allow_null=True)
    club = serializers.UUIDField(
        required=False, allow_null=True, help_text="One that we share, for its name or description."
    )
    sheet = serializers.UUIDField(
        required=False, allow_null=True, help_text="A score sheet that they keep, for its names."
    )
    invite_code = Text(max_length=64, default="", allow_blank=True, help_text="Opens that sheet.")
    message = StrictInteger(
        1, required=False, allow_null=True, help_text="The id of a message of theirs."
    )
    reason = FreeText(max_length=1000, multiline=True)


class Report(Output):
    id: UUID
    player: Player
    game: UUID | None
    club: UUID | None
    message: int | None
    reason: str
    created_at: Time


def report_of(report: models.Report) -> Report:
    return Report.of(report, player=Player.of(report.player))
