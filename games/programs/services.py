"""Marking an account as a program's, and keeping programs from people who have not chosen them."""

from collections.abc import Sequence

from django.db.models import Q

from accounts.models import Player
from accounts.services import online, players
from accounts.services.locks import locked_player
from games.models import Game, Seat
from games.tournaments.models import Entry, Tournament
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code

HAS_PLAYED = new_code("has_played", 409)


def become_program(*, player: Player) -> Player:
    """Seats and entries are taken under the same lock, so nobody meets one as a person."""
    with locked_player(player.id) as player:
        players.check_active(player)
        if not player.program:
            _check_is_new(player)
            player.program = True
            player.listed = player.listed is not False
            online.begin(player)
    return player


def check_may_join(player: Player, game: Game, sitters: Sequence[Player], invite_code: str) -> None:
    """For a free seat. A private table's link is an invitation from its host, and nobody else."""
    has_link = game.private and invite_code == game.invite_code
    if player.program and _people(sitters, but=game.creator if has_link else None):
        why = say("A person sits at this table, so a program needs their invitation.")
        raise Problem("forbidden", why)


def check_may_invite(player: Player, host: Player, sitters: Sequence[Player]) -> None:
    """Those who sit down later see the program's seat, and so choose it."""
    if player.program and _people(sitters, but=host):
        why = say("Another person has sat down, so it is too late to invite a program.")
        raise Problem("forbidden", why)


def check_may_enter(player: Player, tournament: Tournament) -> None:
    """The organiser is all that a person can know of the field before they enter."""
    if player.program and not tournament.organiser.program:
        why = say("A program can enter only a tournament that a program organises.")
        raise Problem("forbidden", why)


def _people(sitters: Sequence[Player], *, but: Player | None) -> list[Player]:
    return [sitter for sitter in sitters if not sitter.program and sitter != but]


def _check_is_new(player: Player) -> None:
    if player.guest:
        raise Problem("forbidden", say("A guest cannot be a program. Set a password first."))
    seats = Seat.objects.filter(player=player)
    places = Q(entrant=player) | Q(player=player) | Q(substitute=player, accepted=True)
    if (
        seats.filter(joined=True).exists()
        or Entry.objects.filter(places).exists()
        or Tournament.objects.filter(organiser=player).exists()
    ):
        why = say("This account has been at a table or a tournament. Sign up a new one.")
        raise Problem(HAS_PLAYED, why)
    if seats.filter(unfinished=True).exists():
        why = say("This account was invited as a person. Decline its invitations first.")
        raise Problem(HAS_PLAYED, why)
