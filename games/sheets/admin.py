"""The operator's view of score sheets. It lists the fields that it shows: never the link's code."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from accounts.moderation.act_pages import ActionWithReason, do_and_log
from games.sheets.models import Seat, Sheet
from games.sheets.services import keeping
from tienlen_service.plumbing.admin import ReadOnlyAdmin, ReadOnlyRows
from tienlen_service.plumbing.http.fields import as_uuid


class Seats(ReadOnlyRows):
    model = Seat
    fields = ["number", "player", "name", "disowned"]


@admin.register(Sheet)
class SheetAdmin(ReadOnlyAdmin):
    list_display = ["id", "keeper", "created_at"]
    list_select_related = ["keeper"]
    ordering = ["-created_at", "-id"]
    search_help_text = "A sheet's id, or its keeper's name or id"
    fields = ["id", "keeper", "club", "ruleset", "stake", "created_at"]
    inlines = [Seats]
    actions = ["destroy"]
    action_form = ActionWithReason

    def matching(self, text: str) -> Q:
        return Q(id=as_uuid(text)) | Q(keeper__in=Player.objects.identified_by(text))

    @admin.action(description="Delete, and take out of any standings")
    def destroy(self, request: HttpRequest, chosen: QuerySet[Sheet]) -> None:
        do_and_log(self, request, chosen, keeping.destroy, "Deleted")
