"""The operator's view of transfers."""

from django.contrib import admin
from django.db.models import Q

from accounts.ledger.models import Transfer
from accounts.models import Player
from tienlen_service.plumbing.admin import ReadOnlyAdmin
from tienlen_service.plumbing.http.fields import as_uuid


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
