"""The operator's view of tournaments. It lists the fields that it shows: never the seed."""

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from games.tournaments.models import Entry, Tournament
from games.tournaments.services import organising
from tienlen_service.plumbing.admin import ReadOnlyAdmin, ReadOnlyRows
from tienlen_service.plumbing.http.fields import as_uuid
from tienlen_service.plumbing.problems import Problem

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
    fields = ["id", *_SUMMARY, "starts_at", "private", "prizes", "ruleset", "rules", "commitment"]
    inlines = [Entries]
    actions = ["cancel"]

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
        for tournament in chosen.select_related("organiser"):
            try:
                organising.cancel(tournament_id=tournament.id, player=tournament.organiser)
            except Problem as problem:
                self.message_user(request, f"{tournament}: {problem.detail}", messages.WARNING)
            else:
                self.log_change(request, tournament, "Cancelled.")
                self.message_user(request, f"{tournament}: cancelled.")
