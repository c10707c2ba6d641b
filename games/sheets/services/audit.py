"""Prices each hand of each sheet again, and holds clubs' standings to them."""

from collections.abc import Iterator
from uuid import UUID

import msgspec

from games.clubs.models import Club, Score
from games.clubs.services.scores import Line
from games.sheets.descriptions import Description
from games.sheets.models import Hand, Sheet
from games.sheets.services import scoring
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.db.transactions import snapshot


def faults() -> Iterator[str]:
    for sheets in batches([Sheet.objects.only("id")], ["id"], 200):
        for sheet in sheets:
            with snapshot():
                found = list(_faults_of(sheet.id))
            yield from (f"sheet {sheet.id}: {fault}" for fault in found)


def _faults_of(sheet_id: UUID) -> Iterator[str]:
    for sheet in Sheet.objects.filter(id=sheet_id):
        seats, hands = list(sheet.seats.all()), list(sheet.hands.all())
        if wrong := [hand for hand in hands if not _is_priced_right(sheet, hand)]:
            yield from (f"the payments of {hand} are not what the rules give" for hand in wrong)
            return
        in_club = sheet.club and Club.objects.filter(id=sheet.club).exists()
        counts = in_club and not any(seat.disowned for seat in seats)
        due = [
            (sheet.club, hand.number, hand.at, *line)
            for hand in hands
            if counts and not hand.struck_at
            for line in scoring.score_lines(hand, seats)
        ]
        stored = Score.objects.filter(source=sheet.id).order_by("hand", "seat")
        if due != list(stored.values_list("club", "hand", "at", *Line._fields)):
            yield "its club's standings do not hold its hands"


def _is_priced_right(sheet: Sheet, hand: Hand) -> bool:
    try:
        described = msgspec.convert(hand.described, Description)
        return bool(hand.debts == scoring.debts(sheet, described))
    except Exception:
        # An edited row can hold anything, and must not stop the audit of the others.
        return False
