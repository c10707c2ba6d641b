"""The operator's view of players."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path

from accounts import names
from accounts.models import Player
from accounts.moderation import act_pages
from accounts.moderation.services import acts
from accounts.services import passwords
from tienlen_service.plumbing.admin import ReadOnlyAdmin, search_link
from tienlen_service.plumbing.http.fields import as_uuid
from tienlen_service.plumbing.http.throttles import address_of
from tienlen_service.plumbing.problems import Problem

_SUMMARY = ("guest", "is_active", "balance", "held", "rating", "created_at")


class SignInForm(AdminAuthenticationForm):
    """Goes through the API's sign-in, so that it has the same limit on guesses."""

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        try:
            player = passwords.sign_in(**self.cleaned_data, address=address_of(self.request))
        except Problem as problem:
            raise ValidationError(problem.detail) from None
        self.confirm_login_allowed(player)
        self.user_cache = player
        return self.cleaned_data


admin.site.login_form = SignInForm
admin.site.site_header = admin.site.site_title = "Tiến Lên"
admin.site.unregister(Group)


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["__str__", *_SUMMARY]
    list_filter = ["is_active", "guest"]
    ordering = ["-created_at"]
    search_help_text = "A part of a name, an email address or an id"
    actions = ["suspend", "reinstate"]
    action_form = act_pages.ActionWithReason
    fields = [
        *("id", "username", "email", "email_confirmed", *_SUMMARY),
        *("seats", "transfers", "reports", "earlier_acts", "act"),
    ]

    def matching(self, text: str) -> Q:
        return (
            Q(username_key__contains=names.key_of(text))
            | Q(email__iexact=text)
            | Q(id=as_uuid(text))
        )

    @admin.display(description="games")
    def seats(self, player: Player) -> str:
        return search_link("games_game", player.id)

    def transfers(self, player: Player) -> str:
        return search_link("accounts_transfer", player.id)

    def reports(self, player: Player) -> str:
        return search_link("moderation_report", player.id)

    def earlier_acts(self, player: Player) -> str:
        return search_link("moderation_act", player.id)

    def act(self, player: Player) -> str:
        return act_pages.links_for(player)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(act_pages.on_a_player)
        return [path("<uuid:id>/act/<slug:name>/", view, name="act"), *super().get_urls()]

    @admin.action(description="Suspend the selected accounts")
    def suspend(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        _do_to_players(request, acts.suspend, chosen.exclude(id__in=[request.user.pk]))

    @admin.action(description="Reinstate the selected accounts")
    def reinstate(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        _do_to_players(request, acts.reinstate, chosen)


def _do_to_players(request: HttpRequest, act: Callable[..., str], chosen: Iterable[Player]) -> None:
    def to_one(player: Player, reason: str) -> str:
        return act(player_id=player.id, operator=str(request.user), reason=reason)

    act_pages.do_to_each(request, chosen, to_one)
