from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Player
from accounts.services import ledger
from tienlen_service.plumbing.problems import Problem

MOST = 10**12


class Command(BaseCommand):
    help = "Correct a player's chips with a transfer from the house, or to it if negative."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER", help="a username, or a player's id")
        parser.add_argument("amount", metavar="AMOUNT", type=int)
        parser.add_argument("--reason", required=True, help="shown on the player's statement")

    def handle(self, user: str, amount: int, reason: str, **options: Any) -> None:
        if not 0 < abs(amount) <= MOST:
            raise CommandError(f"The amount must not be 0, nor beyond {MOST:,} either way.")
        if not reason.strip() or len(reason) > 200 or not reason.isprintable():
            raise CommandError("The reason must be one line of 1 to 200 characters.")
        player = Player.objects.identified_by(user).first() if user.isprintable() else None
        if player is None:
            raise CommandError(f"No player is called {user!r}.")
        try:
            player = ledger.adjust(player_id=player.id, amount=amount, reason=reason)
        except Problem as problem:
            raise CommandError(problem.detail) from None
        self.stdout.write(f"{player} now has {player.balance:,} free chips.")
