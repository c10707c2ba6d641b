"""Telling players what happened at their table. `games.notices` has the kinds and their words."""

from collections.abc import Iterable
from uuid import UUID

from accounts.notices.services.outbox import notify
from games.models import Seat
from games.services import practice
from games.services.sittings import Sitting

TABLE_WAITING = "table_waiting"
SEAT_LOST = "seat_lost"
INVITATION_WITHDRAWN = "invitation_withdrawn"


def tell(sitting: Sitting, type: str, seats: Iterable[Seat], *, by: UUID | None = None) -> None:
    players = (seat.player for seat in seats if seat.player)
    by_email = sitting.game.by_correspondence and not practice.waits(sitting)
    notify(players, type, about=sitting.game.id, by=by, by_email=by_email)
