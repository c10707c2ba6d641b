"""My holiday, and those of the players at my table."""

from uuid import UUID

from accounts.schemas.me import Me, me_of
from accounts.views.base import Endpoint
from games.holidays.schemas import NewHoliday, SeatHoliday, holiday_of
from games.holidays.services import going_away
from games.services import sittings
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.messages import Message

# Each one locks and changes all the player's games.
HOLIDAY_CHANGES = Rate(Message("changes of holiday"), 30, 3600)


class MyHoliday(Endpoint):
    @operation("start_holiday", scope="play", body=NewHoliday, answer=Me)
    def put(self) -> Me:
        """Go away from now on, or change the day of my return.

        My clock stands still in every game whose term `holidays` is true. I may still move.
        An account has 30 days in any 365.
        """
        HOLIDAY_CHANGES.spend(self.player.id)
        return me_of(going_away.go_away(player_id=self.player.id, **self.body), for_app=self.is_app)

    @operation("end_holiday", scope="play", answer=Me)
    def delete(self) -> Me:
        """Come back now, and get back the days that I did not use."""
        return me_of(going_away.come_back(player_id=self.player.id), for_app=self.is_app)


class TableHolidays(Endpoint):
    @operation(
        "list_table_holidays",
        scope="read",
        answer=Page[SeatHoliday],
        refusals=["not_found", "not_seated"],
    )
    def get(self, id: UUID) -> Page[SeatHoliday]:
        """List how long each player at my table is away, and could yet be.

        It is empty for a game that has ended, or whose term `holidays` is false.
        """
        sitting = sittings.load(id)
        sitting.own_seat(self.player)
        seats = sitting.seats if sitting.game.holidays and not sitting.game.has_ended else []
        return Page([SeatHoliday(s.number, holiday_of(s.sitter)) for s in seats if s.sitter], None)
