"""Players' complaints, for operators to read."""

from contextlib import suppress
from uuid import UUID

from accounts.models import Player
from accounts.moderation.models import Report
from games.clubs.models import Club, clubs_of
from games.services import sittings
from games.sheets.services import access as sheets
from games.talk import services as talk
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import Problem, invalid

REPORTS = Rate(Message("reports"), 20, 24 * 3600)


def report(
    *,
    reporter: Player,
    player: str,
    reason: str,
    game: UUID | None = None,
    club: UUID | None = None,
    sheet: UUID | None = None,
    invite_code: str = "",
    message: int | None = None,
) -> Report:
    """`player` is a username or an id."""
    reported = Player.objects.identified_by(player).first()
    if reported is None:
        raise invalid("player", say("No player is called {name}.", name=player))
    if reported == reporter:
        raise invalid("player", say("You cannot report yourself."))
    quoted = talk.find_reported(message, reader=reporter, writer=reported) if message else None
    # A message shows that its writer was there, even if they have left since.
    if game and not (quoted and quoted.game_id == game):
        _check_game(game, reporter, reported)
    made = Report(reporter=reporter, player=reported, game=game, message=message, reason=reason)
    if club:
        made.club, made.quote = club, _quote_club(club, reporter, reported)
    if sheet:
        made.quote = _quote_sheet(sheet, invite_code, reporter, reported)
    if quoted:
        made.quote, made.game = quoted.text, game or quoted.game_id
    REPORTS.spend(reporter.id)
    with writing():
        made.save(force_insert=True)
    return made


def _quote_club(club_id: UUID, reporter: Player, reported: Player) -> str:
    """As it reads now, since it can be changed before an operator looks."""
    shared = Club.objects.filter(id__in=clubs_of(reporter), members__player=reported)
    for club in shared.filter(id=club_id):
        return f"{club.name}\n{club.description}".strip()
    raise invalid("club", say("You are in no such club with this player."))


def _quote_sheet(sheet_id: UUID, invite_code: str, reporter: Player, reported: Player) -> str:
    with suppress(Problem):
        sheet = sheets.visible(sheet_id, reporter, invite_code)
        if sheet.keeper_id == reported.id:
            return "\n".join(map(str, [sheet, *sheet.seats.all()]))
    raise invalid("sheet", say("This player keeps no such score sheet."))


def _check_game(game_id: UUID, reporter: Player, reported: Player) -> None:
    """An invitation is enough on either side. A private game must not be found out this way."""
    with suppress(Problem):
        sitting = sittings.load(game_id)
        sitting.check_visible(reporter)
        if sitting.seat_for(reported):
            return
    raise invalid("game", say("This player has no seat in such a game."))
