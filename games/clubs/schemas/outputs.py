"""A club, its members and its standings, as one caller may see them."""

from typing import Annotated
from uuid import UUID

from accounts.schemas.players import Player
from games.clubs import models
from games.clubs.services.standings import Standing
from games.engine.notation import Json
from games.schemas.game import Clock
from tienlen_service.plumbing.http.answers import Output, Time, about, one_of


class ClubTerms(Output):
    """The defaults for the club's tables, tournaments and sheets."""

    ruleset: str
    options: Annotated[Json, about("The options that differ from the rule set.")]
    players: int
    stake: int
    clock: Clock
    holidays: bool


class Membership(Output):
    role: Annotated[str, one_of(models.Member.Role.values)]
    joined_at: Time


class ClubMember(Membership):
    player: Player


class Club(Output):
    id: UUID
    name: str
    description: Annotated[str, about("Plain text, never markup.")]
    terms: ClubTerms
    member_count: int
    created_at: Time
    invite_code: Annotated[str | None, about("For the owner and admins, with scope `account`.")]
    invite_url: str | None
    you: Annotated[Membership | None, about("Null for one who only holds the code.")]


class ClubStanding(Output):
    rank: Annotated[int, about("By stakes. Equal stakes share a rank.")]
    player: Annotated[Player | None, about("Null for a name on a score sheet.")]
    name: Annotated[str | None, about("That name, or the player's username.")]
    games: Annotated[int, about("Each hand of a score sheet counts as one.")]
    wins: int
    stakes: int
    chips: Annotated[int, about("Won at tables. Sheets and tournaments' prizes add none.")]


def invite_url(club: models.Club, site: str) -> str:
    return f"{site}/clubs/{club.id}?invite_code={club.invite_code}"


def club_of(club: models.Club, me: models.Member | None, site: str, *, with_code: bool) -> Club:
    return Club.of(
        club,
        terms=ClubTerms(**club.terms | {"clock": Clock(**club.terms["clock"])}),
        member_count=club.members.count(),
        invite_code=club.invite_code if with_code else None,
        invite_url=invite_url(club, site) if with_code else None,
        you=me and Membership.of(me),
    )


def member_of(member: models.Member) -> ClubMember:
    return ClubMember.of(member, player=Player.of(member.player))


def standing_of(row: Standing) -> ClubStanding:
    return ClubStanding.of(row, player=row.player and Player.of(row.player))
