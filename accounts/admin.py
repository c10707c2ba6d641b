"""The operator's view of players and transfers."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import names
from accounts.models import Player, Transfer
from accounts.services import passwords, players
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
    fields = ["id", "username", "email", "email_confirmed", *_SUMMARY, "seats", "transfers"]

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

    @admin.action(description="Suspend the selected accounts")
    def suspend(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        self._set_suspended(request, chosen.exclude(id__in=[request.user.pk]), suspended=True)

    @admin.action(description="Reinstate the selected accounts")
    def reinstate(self, request: HttpRequest, chosen: QuerySet[Player]) -> None:
        self._set_suspended(request, chosen.exclude(username=None), suspended=False)

    def _set_suspended(
        self, request: HttpRequest, chosen: QuerySet[Player], *, suspended: bool
    ) -> None:
        deed = "Suspended" if suspended else "Reinstated"
        for player in chosen:
            players.set_suspended(player_id=player.id, suspended=suspended)
        self.message_user(request, f"{deed} {len(chosen)} account(s).")


@admin.register(Transfer)
class TransferAdmin(ReadOnlyAdmin):
    list_display = ["id", "at", "kind", "amount", "payer", "payee", "game", "payment", "reason"]
    list_filter = ["kind"]
    list_select_related = ["payer", "payee"]
    ordering = ["-id"]
    search_help_text = "A game's id, or a player's name or id"

    def matching(self, text: str) -> Q:
        player = Player.objects.identified_by(text)
        found = Q(payer__in=player) | Q(payee__in=player)
        return found | Q(game=as_uuid(text)) if as_uuid(text) else found
