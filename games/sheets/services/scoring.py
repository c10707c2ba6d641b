"""Writing hands on a sheet and striking them out, with what that does to a club's standings."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

import msgspec

from accounts.models import Player
from games.clubs.services import scores
from games.engine.options import stored_rules
from games.services.debts import debt_of
from games.sheets import possibility, pricing
from games.sheets.descriptions import Description
from games.sheets.models import Hand, Seat, Sheet
from games.sheets.services import access
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code, not_found

MAX_HANDS = 500
SHEET_FULL = new_code("sheet_full", 409)


def score(*, sheet_id: UUID, player: Player, described: Description) -> Hand:
    with access.as_keeper(sheet_id, player) as sheet:
        seats = list(sheet.seats.select_related("player"))
        possibility.check(described, stored_rules(sheet.rules), [str(seat) for seat in seats])
        number = sheet.hands.count() + 1
        if number > MAX_HANDS:
            raise Problem(SHEET_FULL, say("A sheet holds {n} hands. Start another.", n=MAX_HANDS))
        hand = sheet.hands.create(
            number=number, described=msgspec.to_builtins(described), debts=debts(sheet, described)
        )
        if sheet.club and not any(seat.disowned for seat in seats):
            lines = score_lines(hand, seats)
            scores.add(club_id=sheet.club, source=sheet.id, hand=number, at=hand.at, lines=lines)
    return hand


def strike(*, sheet_id: UUID, player: Player, number: int) -> None:
    with access.as_keeper(sheet_id, player) as sheet:
        if not 1 <= number <= sheet.hands.count():
            raise not_found()
        sheet.hands.filter(number=number, struck_at=None).update(struck_at=clock.now())
        scores.remove(source=sheet.id, hand=number)


def debts(sheet: Sheet, described: Description) -> Any:
    lines = pricing.price(described, stored_rules(sheet.rules))
    return msgspec.to_builtins([debt_of(line, sheet.stake) for line in lines])


def score_lines(hand: Hand, seats: Sequence[Seat]) -> list[scores.Line]:
    return [
        scores.Line(
            seat.number, seat.player_id, place == 1, hand.stakes_won(seat.number), 0, seat.name
        )
        for seat, place in zip(seats, hand.described["places"], strict=True)
    ]
