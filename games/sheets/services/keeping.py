"""Starting, disowning and deleting sheets."""

from uuid import UUID

from accounts import names
from accounts.models import Player
from accounts.moderation.services import blocks
from accounts.notices.services.outbox import notify
from accounts.services import players as accounts
from accounts.services.locks import locked_player
from games.clubs.models import is_member, new_invite_code
from games.clubs.services import scores
from games.engine.rules import Rules
from games.sheets import notices
from games.sheets.models import Seat, Sheet
from games.sheets.services import access
from tienlen_service.plumbing.db.transactions import writing
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.live.changes import announce
from tienlen_service.plumbing.messages import Message
from tienlen_service.plumbing.problems import invalid

NEW_SHEETS = Rate(Message("new score sheets"), 50, 24 * 3600)


def create(
    *,
    keeper: Player,
    players: list[dict[str, str]],
    ruleset: str,
    rules: Rules,
    stake: int,
    club: UUID | None,
) -> Sheet:
    """The keeper is locked, against deletion."""
    seats = [_seat(number, given, keeper, club) for number, given in enumerate(players)]
    if len({names.key_of(str(seat)) for seat in seats}) < len(seats):
        raise invalid("players", say("Two players have the same name."))
    NEW_SHEETS.spend(keeper.id)
    with locked_player(keeper.id) as keeper:
        accounts.check_active(keeper)
        sheet = Sheet.objects.create(
            keeper=keeper,
            club=club,
            invite_code="" if club else new_invite_code(),
            ruleset=ruleset,
            rules=rules.as_options(),
            stake=stake,
        )
        for seat in seats:
            seat.sheet = sheet
        Seat.objects.bulk_create(seats)
        others = [seat.player for seat in seats if seat.player and seat.player != keeper]
        notify(others, notices.NAMED, about=sheet.id, by=keeper.id)
    return sheet


def _seat(number: int, given: dict[str, str], keeper: Player, club: UUID | None) -> Seat:
    if "name" in given:
        return Seat(number=number, name=given["name"])
    player = Player.objects.named(given["username"]).filter(is_active=True).first()
    # One answer for all these, so that it does not tell of a block.
    if not (player and is_member(player, club)) or blocks.is_blocked(keeper.id, by=[player.id]):
        why = say(
            "{name} cannot be put on this sheet as a member of its club. Give just a name.",
            name=given["username"],
        )
        raise invalid(["players", str(number)], why)
    return Seat(number=number, player=player)


def replace_link(*, sheet_id: UUID, player: Player) -> Sheet:
    with access.as_keeper(sheet_id, player) as sheet:
        if sheet.club:
            raise invalid("new_invite_code", say("A club's sheet has no link: it is for members."))
        sheet.invite_code = new_invite_code()
        sheet.save(update_fields=["invite_code"])
    return sheet


def disown(*, sheet_id: UUID, player: Player) -> None:
    """For good, and for the whole sheet, as the others' results are at this player's cost.

    One who has left the club can no longer read the sheet, but may still do this.
    """
    with access.changing(sheet_id) as sheet:
        seat = sheet.seats.filter(player=player)
        if not seat.exists():
            raise access.refusal(sheet, player, say("This sheet does not name you."))
        if seat.filter(disowned=False).update(disowned=True):
            scores.remove(source=sheet.id)
            if sheet.keeper != player and access.may_read(sheet, sheet.keeper):
                notify([sheet.keeper], notices.DISOWNED, about=sheet.id, by=player.id)


def delete(*, sheet_id: UUID, player: Player) -> None:
    with access.as_keeper(sheet_id, player) as sheet:
        destroy(sheet.id)


def destroy(sheet_id: UUID) -> None:
    with writing():
        for sheet in Sheet.objects.select_for_update().filter(id=sheet_id):
            announce(sheet, sheet.version + 1)
            scores.remove(source=sheet_id)
            Sheet.objects.filter(id=sheet_id).delete()


def erase(player: Player, **_: object) -> None:
    """A club's sheets stay, like its games, with no name for the deleted account."""
    for sheet in Sheet.objects.filter(keeper=player, club=None).order_by("id"):
        destroy(sheet.id)
