"""Messages, for an operator who looks into a report."""

from django.contrib import admin
from django.db.models import Q

from accounts.models import Player
from games.models import Game
from games.talk.models import Message
from tienlen_service.plumbing.admin import ReadOnlyAdmin
from tienlen_service.plumbing.http.fields import as_uuid

_SHOWN = ("id", "at", "player", "text", "game")


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    list_display = _SHOWN
    fields = _SHOWN
    list_select_related = ["player", "game"]
    ordering = ["-id"]
    search_help_text = "A game's id, for all the talk of its series, or a player's name or id"

    def matching(self, text: str) -> Q:
        series = Game.objects.filter(Q(id=as_uuid(text))).values("series")
        return Q(talk__in=series) | Q(player__in=Player.objects.identified_by(text))
