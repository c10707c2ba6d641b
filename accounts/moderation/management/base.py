"""The base of the operator's commands."""

import getpass
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Player
from accounts.moderation.forms import Grounds, one_line
from tienlen_service.plumbing.problems import Problem

USER = "a username, or a player's id"
_ONE_LINE = "The operator's name must be one line of 1 to 100 characters."


class OperatorCommand(BaseCommand):
    requires_system_checks = []
    form = Grounds

    def add_grounds(self, parser: CommandParser, about: str, *, required: bool = True) -> None:
        parser.add_argument("--reason", required=required, help=about)
        parser.add_argument("--operator", help="who is logged as acting (default: your login name)")

    def perform(self, act: Callable[..., str], options: dict[str, Any], **on: object) -> None:
        form = self.form(options)
        if not form.is_valid():
            raise CommandError(form.complaint())
        name = options["operator"] or _login_name()
        try:
            operator = one_line(name, most=100, complaint=_ONE_LINE)
            self.stdout.write(act(operator=operator, **form.cleaned_data, **on))
        except ValidationError as error:
            raise CommandError(error.messages[0]) from None
        except Problem as problem:
            raise CommandError(problem.detail) from None


class ActCommand(OperatorCommand):
    """Does one act to one player."""

    act: "staticmethod[..., str]"
    about_reason = "kept in the log of acts"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER", help=USER)
        self.add_grounds(parser, self.about_reason)

    def handle(self, user: str, **options: Any) -> None:
        self.perform(self.act, options, player_id=player_called(user).id)


def player_called(user: str) -> Player:
    player = Player.objects.identified_by(user).first() if user.isprintable() else None
    if player is None:
        raise CommandError(f"No player is called {user!r}.")
    return player


def _login_name() -> str:
    try:
        return getpass.getuser()
    # As in a container that runs under a number with no name.
    except (KeyError, OSError):
        return "command line"
