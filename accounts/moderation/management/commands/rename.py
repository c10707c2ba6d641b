from django.core.management.base import CommandParser

from accounts.moderation import forms
from accounts.moderation.management.base import ActCommand
from accounts.moderation.services import acts


class Command(ActCommand):
    help = "Replace a player's name. Nobody can take the old one for 30 days."
    act = staticmethod(acts.rename)
    form = forms.Renaming

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username", metavar="NAME", nargs="?", help="default: a neutral one")
