"""Entering a tournament and leaving it."""

from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from accounts.moderation.services import blocks
from accounts.services import players
from accounts.services.locks import locked_player
from games.programs import services as programs
from games.services import presence
from games.tournaments.models import UNFINISHED, Entry, Status, Tournament
from games.tournaments.services import access, endings, fees, latecomers, substitutes
from games.tournaments.services.opening import TOO_MANY_TOURNAMENTS
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code

MAX_ENTERED = 50
TERMS_CHANGED = new_code("terms_changed", 409)


def join(
    *,
    tournament_id: UUID,
    player: Player,
    client_seed: str = "",
    invite_code: str = "",
    revision: int | None = None,
) -> Tournament:
    """Only the organiser's blocks count: an entrant's would let them choose their opponents."""
    with access.locked(tournament_id) as tournament:
        access.check_visible(tournament, player, invite_code)
        access.check_not_ended(tournament)
        held, offered = access.held_and_offered(tournament, player)
        if held and held.leaving and not held.withdrawn:
            held.leaving = False
            held.save()
            access.save(tournament)
            return tournament
        if revision not in (None, tournament.revision):
            why = say("The organiser has changed the terms. Read them again before you enter.")
            raise Problem(TERMS_CHANGED, why)
        if held or (offered and offered.accepted):
            raise Problem("already_seated", say("You have already entered this tournament."))
        if not offered:
            _check_takes_entries(tournament, player)
        if blocks.is_blocked(player.id, by=[tournament.organiser_id]):
            raise Problem("forbidden", say("This tournament is not open to you."))
        with locked_player(player.id) as current:
            _check_may_enter(current)
            programs.check_may_enter(current, tournament)
            if offered:
                substitutes.accept(tournament, offered, current)
            else:
                enter(tournament, current, client_seed)
        access.save(tournament)
    return tournament


def leave(*, tournament_id: UUID, player: Player) -> Tournament:
    """A substitute who has yet to take the place declines it."""
    with access.locked(tournament_id) as tournament:
        access.check_visible(tournament, player)
        held, offered = access.held_and_offered(tournament, player)
        if not (entry := held or offered):
            raise Problem("not_seated", say("You have not entered this tournament."))
        access.check_not_ended(tournament)
        if held and held.number is None:
            endings.drop(tournament, [entry])
        elif held:
            entry.leaving = True
            entry.save()
        else:
            substitutes.decline(tournament, entry)
        access.save(tournament)
    return tournament


def leave_open_ones(*, player_id: UUID, **_: object) -> None:
    """For a suspended or deleted account. Running tournaments withdraw it as their round ends."""

    def drop(tournament: Tournament) -> None:
        endings.drop(tournament, list(tournament.entries.filter(player=player_id)))
        access.save(tournament)

    access.change_open(Q(entries__player=player_id), drop)


def enter(tournament: Tournament, player: Player, client_seed: str) -> None:
    """Both must be locked."""
    late = tournament.status == Status.ACTIVE
    # The deals are fixed from the start. A later seed would let whoever knows them pick others.
    seed = "" if late else client_seed
    entry = tournament.entries.create(entrant=player, player=player, client_seed=seed, late=late)
    fees.hold(tournament, fees.of_entrant(entry), player)
    tournament.entrants += 1
    if tournament.needs_presence and not late:
        presence.arrive(player)


def _check_takes_entries(tournament: Tournament, player: Player) -> None:
    if tournament.late_entry and tournament.status == Status.ACTIVE:
        latecomers.check_may_enter(tournament, player)
    else:
        access.check_before_start(tournament)
    if tournament.exclusions.filter(player=player).exists():
        raise Problem("forbidden", say("The organiser has removed you from this tournament."))
    if tournament.entrants >= tournament.max_players:
        raise Problem("not_open", say("This tournament is full."))


def _check_may_enter(player: Player) -> None:
    players.check_active(player)
    mine = Entry.objects.filter(
        Q(player=player, withdrawn=False) | Q(substitute=player, accepted=True),
        tournament__status__in=UNFINISHED,
    )
    if mine.count() >= MAX_ENTERED:
        raise Problem(
            TOO_MANY_TOURNAMENTS,
            say(
                "You are already in {most} unfinished tournaments. Finish or leave one.",
                most=MAX_ENTERED,
            ),
        )
