"""Who may read a sheet, and who may write to it. To anyone else it does not exist."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Player
from games.clubs.models import Club, is_member
from games.sheets.models import Seat, Sheet
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import announce
from tienlen_service.plumbing.problems import Problem, not_found


def own(player_id: UUID) -> list[QuerySet[Sheet]]:
    """Those that the player keeps, and the others that name them."""
    named = Sheet.objects.filter(id__in=Seat.objects.filter(player=player_id).values("sheet"))
    return [Sheet.objects.filter(keeper=player_id), named.exclude(keeper=player_id)]


def visible(sheet_id: UUID, viewer: Player | None, invite_code: str = "") -> Sheet:
    return _check_visible(Sheet.objects.filter(id=sheet_id).first(), viewer, invite_code)


def _check_visible(sheet: Sheet | None, viewer: Player | None, invite_code: str = "") -> Sheet:
    if sheet and viewer:
        if viewer.id == sheet.keeper_id or is_member(viewer, sheet.club):
            return sheet
        if sheet.club and sheet.seats.filter(player=viewer).exists():
            return sheet
    given, code = invite_code.encode(), sheet.invite_code.encode() if sheet else b""
    # A suspended account's words are not published.
    if sheet and code and hmac.compare_digest(given, code) and sheet.keeper.is_active:
        return sheet
    raise not_found()


def may_write(sheet: Sheet, player: Player | None) -> bool:
    """A keeper who has left the club no longer changes its standings."""
    if player is None or player.id != sheet.keeper_id:
        return False
    club = sheet.club
    return club is None or is_member(player, club) or not Club.objects.filter(id=club).exists()


@contextmanager
def changing(sheet_id: UUID, player: Player) -> Iterator[Sheet]:
    """The sheet under its lock, for one who may read it. Its followers are then told."""
    with writing():
        row = Sheet.objects.select_for_update(no_key=True).filter(id=sheet_id).first()
        sheet = _check_visible(row, player)
        sheet.version += 1
        sheet.save(update_fields=["version"])
        announce(sheet, sheet.version)
        yield sheet


@contextmanager
def as_keeper(sheet_id: UUID, player: Player) -> Iterator[Sheet]:
    with changing(sheet_id, player) as sheet:
        if not may_write(sheet, player):
            why = say("Only its keeper writes on a sheet, and on a club's only while a member.")
            raise Problem("forbidden", why)
        yield sheet
