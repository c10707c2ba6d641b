"""Who may read a sheet, and who may write to it. To anyone else it does not exist."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.clubs.models import Club, clubs_of, is_member
from games.sheets.models import Seat, Sheet
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import announce
from tienlen_service.plumbing.problems import Problem, not_found


def own(player_id: UUID) -> list[QuerySet[Sheet]]:
    """Of those that the player may read: the ones that they keep, and the others that name them."""
    in_my_club = Q(club__in=clubs_of(player_id))
    in_no_club = ~Exists(Club.objects.filter(id=OuterRef("club")))
    named = Sheet.objects.filter(id__in=Seat.objects.filter(player=player_id).values("sheet"))
    return [
        Sheet.objects.filter(in_my_club | in_no_club, keeper=player_id),
        named.filter(in_my_club).exclude(keeper=player_id),
    ]


def visible(sheet_id: UUID, viewer: Player | None, invite_code: str = "") -> Sheet:
    sheet = Sheet.objects.filter(id=sheet_id).first()
    if sheet and (may_read(sheet, viewer) or _link_opens(sheet, invite_code)):
        return sheet
    raise not_found()


def _link_opens(sheet: Sheet, invite_code: str) -> bool:
    given, code = invite_code.encode(), sheet.invite_code.encode()
    # A suspended account's words are not published.
    return bool(code) and hmac.compare_digest(given, code) and sheet.keeper.is_active


def may_read(sheet: Sheet, player: Player | None) -> bool:
    """With no link."""
    return is_member(player, sheet.club) or may_write(sheet, player)


def may_write(sheet: Sheet, player: Player | None) -> bool:
    """A keeper who has left the club loses its sheet, until the club is deleted."""
    if player is None or player.id != sheet.keeper_id:
        return False
    club = sheet.club
    return club is None or is_member(player, club) or not Club.objects.filter(id=club).exists()


@contextmanager
def changing(sheet_id: UUID) -> Iterator[Sheet]:
    """The sheet under its lock. Its followers are told once the change is committed."""
    with writing():
        sheet = Sheet.objects.select_for_update(no_key=True).filter(id=sheet_id).first()
        if sheet is None:
            raise not_found()
        sheet.version += 1
        sheet.save(update_fields=["version"])
        announce(sheet, sheet.version)
        yield sheet


def refusal(sheet: Sheet, player: Player, why: str) -> Problem:
    """The reason is only for one who may read the sheet."""
    return Problem("forbidden", why) if may_read(sheet, player) else not_found()


@contextmanager
def as_keeper(sheet_id: UUID, player: Player) -> Iterator[Sheet]:
    with changing(sheet_id) as sheet:
        if not may_write(sheet, player):
            raise refusal(sheet, player, say("Only its keeper writes on a sheet."))
        yield sheet
