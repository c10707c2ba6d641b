from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.moderation.management.base import USER, player_called
from accounts.signup import services
from tienlen_service.plumbing.problems import Problem

MOST_USES, MOST_DAYS = 1000, 365


class Command(BaseCommand):
    help = "Print a code to sign up with. Whoever uses it may make clubs, and so invite others."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--uses", type=int, default=1, help="how many may use it (default: 1)")
        parser.add_argument("--days", type=int, default=30, help="how long it lasts (default: 30)")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--revoke", metavar="CODE", help="void a code")
        instead.add_argument("--allow", metavar="USER", help=f"let an account make clubs: {USER}")
        instead.add_argument("--disallow", metavar="USER", help="let it make no more")

    def handle(self, *, uses: int, days: int, **options: Any) -> None:
        if options["revoke"] is not None:
            if not services.revoke(options["revoke"]):
                raise CommandError("That code is wrong, used up or out of date already.")
            self.stdout.write("The code is void.")
        elif options["allow"] is not None:
            self._allow(options["allow"])
        elif options["disallow"] is not None:
            player = player_called(options["disallow"])
            if not services.forget(player=player):
                raise CommandError(f"{player} was not invited by this command.")
            self.stdout.write(f"{player} may make no more clubs, and keeps any that they have.")
        else:
            self._invite(uses, days)

    def _allow(self, user: str) -> None:
        player = player_called(user)
        try:
            services.make_founder(player)
        except Problem as problem:
            raise CommandError(problem.detail) from None
        self.stdout.write(f"{player} may make clubs.")

    def _invite(self, uses: int, days: int) -> None:
        """Only the code goes to stdout, for a script."""
        for flag, number, most in (("--uses", uses, MOST_USES), ("--days", days, MOST_DAYS)):
            if not 1 <= number <= most:
                raise CommandError(f"{flag} must be from 1 to {most}.")
        code = services.invite(uses=uses, lasts=timedelta(days=days))
        self.stdout.write(code)
        link = f"{settings.TIENLEN_PUBLIC_URL}/sign-up?invite_code={code}"
        self.stderr.write(f"Uses: {uses}. Days: {days}. Send the code, or the link {link}", str)
