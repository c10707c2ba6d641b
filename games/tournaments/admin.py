"""The operator's view of tournaments. It lists the fields that it shows: never the seed."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from accounts.moderation.act_pages import ActionWithReason, do_and_log
from games.tournaments.models import Entry, Tournament
from games.tournaments.services import organising
from tienlen_service.plumbing.admin import ReadOnlyAdmin, ReadOnlyRows
from tienlen_service.plumbing.http.fields import as_uuid

_SUMMARY = ("name", "status", "organiser", "entrants", "round", "rounds", "entry_fee", "created_at")


class Entries(ReadOnlyRows):
    model = Entry
    fields = ["number", "entrant", "player", "stakes", "games", "wins", "withdrawn", "prize"]
    ordering = ["number", "id"]


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = _SUMMARY
    list_filter = ["status"]
    ordering = ["-created_at", "-id"]
    search_help_text = "A tournament's id or part of its name, or a player's name or id"
    fields = [
        "id",
        *_SUMMARY,
        "description",
        "starts_at",
        "repeat",
        "club",
        "private",
        "pot",
        "prizes",
        "ruleset",
        "rules",
        "commitment",
    ]
    inlines = [Entries]
    actions = ["cancel", "remove_name"]
    action_form = ActionWithReason

    def matching(self, text: str) -> Q:
        named = Player.objects.identified_by(text)
        entered = Entry.objects.filter(player__in=named).values("tournament")
        return (
            Q(id=as_uuid(text))
            | Q(name__icontains=text)
            | Q(organiser__in=named)
            | Q(id__in=entered)
        )

    @admin.action(description="Cancel, and return every fee")
    def cancel(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        do_and_log(self, request, chosen, organising.cancel_as_operator, "Cancelled")

    @admin.action(description="Replace the name with a neutral one, and drop the description")
    def remove_name(self, request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
        do_and_log(self, request, chosen, organising.remove_name, "Renamed")
