"""The operator's view of games. It lists the fields that it shows: no hands, seeds or orders."""

from django.contrib import admin
from django.db.models import Q

from accounts.models import Player
from games.engine.notation import result_json
from games.models import Game, Move, Seat
from games.services import sittings
from tienlen_service.plumbing.admin import ReadOnlyAdmin, ReadOnlyRows, search_link
from tienlen_service.plumbing.http.fields import as_uuid

_SUMMARY = ("id", "status", "ruleset", "players", "stake", "private", "created_at")


class Seats(ReadOnlyRows):
    model = Seat
    fields = ["number", "player", "joined", "bot", "series_stakes"]
    ordering = ["number"]


class Moves(ReadOnlyRows):
    model = Move
    fields = ["number", "trick", "seat", "action", "cards", "target", "by", "at", "head"]
    readonly_fields = ["head"]
    ordering = ["number"]

    @admin.display(description="hash")
    def head(self, move: Move) -> str:
        return move.hash.hex()


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = _SUMMARY
    list_filter = ["status"]
    ordering = ["-created_at", "-id"]
    search_help_text = "A game's or a series' id, or a player's name or id"
    fields = [*_SUMMARY, "rules", "deadline", "commitment", "head", "result", "transfers"]
    inlines = [Seats, Moves]

    def matching(self, text: str) -> Q:
        seats = Seat.objects.filter(player__in=Player.objects.identified_by(text))
        return Q(id__in=seats.values("game")) | Q(id=as_uuid(text)) | Q(series=as_uuid(text))

    def result(self, game: Game) -> object:
        if game.status != Game.Status.FINISHED:
            return "-"
        return result_json(sittings.load(game.id).state.result, game.stake)

    def transfers(self, game: Game) -> str:
        return search_link("accounts_transfer", game.id)
