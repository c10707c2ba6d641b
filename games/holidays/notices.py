"""The warning that a tournament's table will not wait for the whole of a holiday."""

from zoneinfo import ZoneInfo

from babel.dates import format_datetime
from django.utils.translation import get_language

from accounts.notices.kinds import News, Subject, kind
from accounts.notices.models import Notice
from games.services import clocks, sittings
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say


@kind(clocks.HOLIDAY_LIMIT, Subject.GAME)
def holiday_limit(notice: Notice) -> News | None:
    assert notice.game is not None
    sitting, reader = sittings.load(notice.game), notice.player
    game, seat = sitting.game, sitting.seat_for(reader)
    if not (seat and clocks.outlasts_limit(game, seat, clock.now())):
        return None
    text = say(
        "A round waits only so long for holidays. Then your clock runs, even while you are away."
    )
    if game.deadline and game.waiting_for_id == reader.id:
        zone = reader.time_zone
        local = format_datetime(game.deadline, "EEEE d MMMM, HH:mm", ZoneInfo(zone), get_language())
        text += "\n" + say("Move by") + f" {local} ({zone})."
    title = say("Your tournament game will not wait for your whole holiday")
    return News(title, text, f"/play/{game.id}")
