"""Opening a tournament: an organiser's new one, or the next of a weekly event."""

import secrets
from dataclasses import fields
from typing import Any

from accounts.models import Player
from accounts.services import players
from accounts.services.locks import locked_player
from games.clubs.models import is_member
from games.services import levels
from games.services.tables import Terms
from games.tournaments import notices
from games.tournaments.models import UNFINISHED, Exclusion, Tournament
from games.tournaments.services import seeds
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code

MAX_ORGANISED = 10
HOLIDAY_DAYS = 7
TOO_MANY_TOURNAMENTS = new_code("too_many_tournaments", 409)
TABLE_TERMS = tuple(term.name for term in fields(Terms) if term.name != "stake")
AGREED = (
    *TABLE_TERMS,
    *("rounds", "games_per_round", "entry_fee", "prizes", "max_players", "bot", "late_entry"),
)
"""The columns that an entrant agrees to."""


def open_tournament(*, organiser: Player, **columns: Any) -> Tournament:
    levels.check_available([columns["bot"]], field="bot")
    tournament = _new(organiser, **columns)
    with locked_player(organiser.id) as current:
        players.check_active(current)
        if not _has_room(current):
            raise Problem(
                TOO_MANY_TOURNAMENTS,
                say(
                    "You already organise {most} unfinished tournaments. Finish or cancel one.",
                    most=MAX_ORGANISED,
                ),
            )
        tournament.save(force_insert=True)
    return tournament


def open_next(tournament: Tournament) -> None:
    """For a locked one, in the transaction that ends its being open, which happens only once.

    The caller saves it. Nobody is entered in the next, as nobody has agreed to another fee.
    """
    if not (tournament.weekly and tournament.starts_at):
        return
    week = tournament.weekly.after(max(tournament.starts_at, clock.now()))
    organiser, club = tournament.organiser, tournament.club
    if week is None or not organiser.is_active:
        return
    if not _has_room(organiser) or (club and not is_member(organiser, club)):
        notices.tell(tournament, notices.NOT_REPEATED, [organiser])
        return
    same = {name: getattr(tournament, name) for name in (*AGREED, "name", "description", "club")}
    following = _new(organiser, starts_at=week.start, repeat=week._asdict(), **same)
    # One link serves every week, except in a club, where it would outlast its holder's removal.
    if not club:
        following.invite_code = tournament.invite_code
    following.save(force_insert=True)
    tournament.next = following
    Exclusion.objects.bulk_create(
        Exclusion(tournament=following, player_id=id)
        for id in tournament.exclusions.values_list("player", flat=True)
    )


def new_invite_code(tournament: Tournament) -> str:
    return secrets.token_urlsafe(16) if tournament.private else ""


def _new(organiser: Player, **columns: Any) -> Tournament:
    tournament = Tournament(**columns, organiser=organiser, holiday_days=HOLIDAY_DAYS)
    tournament.invite_code = new_invite_code(tournament)
    tournament.due_at = tournament.starts_at or tournament.expires_at
    tournament.seed, tournament.commitment = seeds.new_pair()
    return tournament


def _has_room(organiser: Player) -> bool:
    unfinished = Tournament.objects.filter(status__in=UNFINISHED, organiser=organiser)
    return unfinished.count() < MAX_ORGANISED
