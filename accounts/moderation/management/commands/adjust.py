from uuid import UUID

from django.core.management.base import CommandParser

from accounts.moderation import forms
from accounts.moderation.management.base import ActCommand
from accounts.moderation.services import acts


class Command(ActCommand):
    help = "Correct a player's chips with a transfer from the house, or to it if negative."
    act = staticmethod(acts.adjust)
    form = forms.Adjustment
    about_reason = "shown on the player's statement"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("amount", metavar="AMOUNT", type=int)
        parser.add_argument(
            "--game", metavar="ID", type=UUID, help="the game whose payout this corrects"
        )
