from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.moderation.management.base import USER, OperatorCommand, player_called
from accounts.moderation.models import Report
from accounts.moderation.services import acts
from tienlen_service.plumbing.clock import rfc3339
from tienlen_service.plumbing.http.fields import as_uuid


class Command(OperatorCommand):
    help = "List the players' open reports, oldest first, or close one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", metavar="USER", nargs="?", help=f"only about this one: {USER}")
        parser.add_argument("--all", action="store_true", help="list the closed ones too")
        parser.add_argument("--close", metavar="ID", help="close this report")
        self.add_grounds(parser, "what was decided, for --close", required=False)

    def handle(self, user: str | None, close: str | None, **options: Any) -> None:
        reports = Report.objects.select_related("player", "reporter").order_by("created_at")
        if user:
            reports = reports.filter(player=player_called(user))
        if close is None:
            listed = reports if options["all"] else reports.filter(closed=False)
            self.stdout.write("\n\n".join(map(_described, listed)) or "There are no reports.")
        elif report := reports.filter(id__in=[as_uuid(close)]).first():
            self.perform(acts.close_report, options, report=report)
        else:
            raise CommandError(f"No report has the id {close!r}.")


def _described(report: Report) -> str:
    # Players' text is quoted, so that it can neither pose as another line nor drive the terminal.
    lines = {
        "report": f"{report.id}{' (closed)' if report.closed else ''}",
        "at": rfc3339(report.created_at),
        "about": report.player,
        "from": report.reporter,
        "game": report.game,
        "message": report.quote and repr(report.quote),
        "reason": repr(report.reason),
    }
    return "\n".join(f"{label:8} {value}" for label, value in lines.items() if value)
