"""The operator's view of reports, and of the log of acts."""

from uuid import UUID

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from accounts.models import Player
from accounts.moderation import act_pages
from accounts.moderation.models import Act, Report
from tienlen_service.plumbing.admin import ReadOnlyAdmin, search_link


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "player", "reporter", "gist", "status"]
    list_filter = ["closed"]
    list_select_related = ["player", "reporter"]
    ordering = ["closed", "-created_at"]
    search_help_text = "The name or id of a player who was reported, or who reported"
    fields = [
        *("created_at", "player", "reporter", "reason", "quote", "its_game", "its_club", "talk"),
        *("earlier_acts", "act_on_the_player", "outcome"),
    ]

    def matching(self, text: str) -> Q:
        player = Player.objects.identified_by(text)
        return Q(player__in=player) | Q(reporter__in=player)

    @admin.display(description="reason")
    def gist(self, report: Report) -> str:
        return Truncator(report.reason).chars(80)

    def status(self, report: Report) -> str:
        return "closed" if report.closed else "open"

    @admin.display(description="game")
    def its_game(self, report: Report) -> str:
        return search_link("games_game", report.game) if report.game else "-"

    @admin.display(description="club")
    def its_club(self, report: Report) -> str:
        return search_link("clubs_club", report.club) if report.club else "-"

    def talk(self, report: Report) -> str:
        return search_link("talk_message", report.game or report.player_id)

    def earlier_acts(self, report: Report) -> str:
        return search_link("moderation_act", report.player_id)

    def act_on_the_player(self, report: Report) -> str:
        return act_pages.links_for(report.player)

    def outcome(self, report: Report) -> str:
        if report.closed:
            return "Closed"
        url = reverse("admin:close_report", args=[report.id])
        return format_html('<a class="button" href="{}">Close</a>', url)

    def get_urls(self) -> list[URLPattern]:
        closing = path("<uuid:id>/close/", self.admin_site.admin_view(_close), name="close_report")
        return [closing, *super().get_urls()]


def _close(request: HttpRequest, id: UUID) -> HttpResponse:
    report = get_object_or_404(Report, id=id)
    back = reverse("admin:moderation_report_changelist")
    return act_pages.ask(request, act_pages.CLOSE, str(report), back, report=report)


@admin.register(Act)
class ActAdmin(ReadOnlyAdmin):
    list_display = fields = ("at", "operator", "kind", "player", "reason", "detail")
    list_filter = ["kind"]
    list_select_related = ["player"]
    ordering = ["-id"]
    search_help_text = "A player's name or id, or an operator's name"

    def matching(self, text: str) -> Q:
        return Q(player__in=Player.objects.identified_by(text)) | Q(operator__iexact=text)
