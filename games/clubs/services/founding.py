"""Making a club, changing it and deleting it."""

from typing import Any
from uuid import UUID

from accounts.models import Player
from accounts.notices.services.outbox import notify
from accounts.services.locks import locked_players, wake
from games.clubs import notices
from games.clubs.models import Club, Member, new_invite_code
from games.clubs.services import access, members, scores
from tienlen_service.plumbing.db.transactions import writing


def create(*, player: Player, name: str, description: str, terms: dict[str, Any]) -> Member:
    with writing():
        club = Club.objects.create(name=name, description=description, terms=terms)
        return members.admit(club, player, Member.Role.OWNER)


def change(*, club_id: UUID, player: Player, changes: dict[str, Any]) -> Member:
    with access.as_member(club_id, player) as me:
        access.check_manages(me)
        for name in changes.keys() & {"name", "description", "terms"}:
            setattr(me.club, name, changes[name])
        if changes.get("new_invite_code"):
            me.club.invite_code = new_invite_code()
        me.club.save()
    return me


def delete(*, club_id: UUID, player: Player) -> None:
    with access.as_member(club_id, player) as me:
        access.check_owns(me)
        _dissolve(me.club, by=player.id)


def delete_as_operator(club_id: UUID) -> None:
    with access.locked(club_id) as club:
        _dissolve(club, by=None)


def remove_name(club_id: UUID) -> None:
    """For an operator."""
    with access.locked(club_id) as club:
        club.name, club.description = f"Club {club.id.hex[:8]}", ""
        club.save()


def _dissolve(club: Club, *, by: UUID | None) -> None:
    id, everyone = club.id, list(club.members.values_list("player", flat=True))
    # First, so that no player stays locked while a long history of scores goes.
    scores.delete_with(club)
    with locked_players(everyone) as players:
        for player in players.values():
            wake(player)
        others = [player for player in players.values() if player.id != by]
        notify(others, notices.DELETED, about=id, by=by)
