"""The operator's view of clubs. It lists the fields that it shows: never the invite code."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from accounts.moderation.act_pages import ActionWithReason, do_and_log
from games.clubs.models import Club, Member
from games.clubs.services import founding
from tienlen_service.plumbing.admin import ReadOnlyAdmin, ReadOnlyRows
from tienlen_service.plumbing.http.fields import as_uuid


class Members(ReadOnlyRows):
    model = Member
    fields = ["player", "role", "joined_at"]
    ordering = ["id"]


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ["name", "created_at"]
    ordering = ["-created_at", "-id"]
    search_help_text = "A club's id or part of its name, or a member's name or id"
    fields = ["id", "name", "description", "terms", "created_at"]
    inlines = [Members]
    actions = ["remove_name", "dissolve"]
    action_form = ActionWithReason

    def matching(self, text: str) -> Q:
        joined = Member.objects.filter(player__in=Player.objects.identified_by(text))
        return Q(id=as_uuid(text)) | Q(name__icontains=text) | Q(id__in=joined.values("club"))

    @admin.action(description="Replace the name with a neutral one, and clear the description")
    def remove_name(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        do_and_log(self, request, chosen, founding.remove_name, "Renamed")

    @admin.action(description="Delete, with its standings")
    def dissolve(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        do_and_log(self, request, chosen, founding.delete_as_operator, "Deleted")
