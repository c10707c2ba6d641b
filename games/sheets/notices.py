"""What those on a score sheet are told."""

from accounts.notices.kinds import News, Subject, kind
from accounts.notices.models import Notice
from games.sheets.models import Seat
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say

NAMED, DISOWNED = "sheet_named", "sheet_disowned"

NAMINGS = Rate("notices of score sheets", 5, 3600)


@kind(NAMED, Subject.SHEET, allowance=lambda notice: NAMINGS.allows(notice.player_id))
def named(notice: Notice) -> News | None:
    seat = Seat.objects.filter(sheet=notice.sheet, player=notice.player, disowned=False).first()
    if seat is None or not seat.sheet.keeper.is_active:
        return None
    return News(
        say("{name} put you on a score sheet", name=seat.sheet.keeper.username),
        say("It counts in your club's standings. If you did not play, you can disown it."),
        f"/sheets/{seat.sheet_id}",
    )


@kind(DISOWNED, Subject.SHEET, channels=[])
def disowned(notice: Notice) -> None:
    """Only in the feed: a member has disowned a sheet that the reader keeps."""
