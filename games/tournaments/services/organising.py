"""What an organiser does: choosing a tournament's field, and starting and cancelling it."""

from functools import partial
from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from games.proof.tournaments.standings import FEWEST_ENTRANTS
from games.services import presence
from games.tournaments import notices
from games.tournaments.models import UNFINISHED, Status, Tournament
from games.tournaments.services import access, endings, opening, rounds
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code

TOO_FEW_ENTRANTS = new_code("too_few_entrants", 409)
ENTRANTS_ABSENT = new_code("entrants_absent", 409)
UNDER_WAY = new_code("under_way", 409)
_MOST_NAMED = 10


def remove_entrant(*, tournament_id: UUID, organiser: Player, entrant: str) -> Tournament:
    """`entrant` is a username or an id."""
    with access.as_organiser(tournament_id, organiser) as tournament:
        access.check_open(tournament)
        whom = Player.objects.identified_by(entrant)
        entry = tournament.entries.filter(player__in=whom).first()
        if entry is None:
            raise Problem("not_found", say("{name} has no place in this tournament.", name=entrant))
        endings.drop(tournament, [entry])
        if entry.player_id != organiser.id:
            tournament.exclusions.create(player=entry.player)
            notices.tell(tournament, notices.ENTRY_REMOVED, [entry.player])
        access.save(tournament)
    return tournament


def start(*, tournament_id: UUID, player: Player) -> Tournament:
    with access.as_organiser(tournament_id, player) as tournament:
        access.check_open(tournament)
        if absent := _absent(tournament):
            notices.tell(tournament, notices.ENTRANT_AWAITED, absent)
        elif not rounds.begin(tournament):
            raise Problem(
                TOO_FEW_ENTRANTS,
                say("A tournament needs at least {fewest} entrants.", fewest=FEWEST_ENTRANTS),
            )
    # Outside the transaction, so that the notices to the absent are kept.
    if absent:
        names = [each.username or str(each.id) for each in absent[:_MOST_NAMED]]
        raise Problem(
            ENTRANTS_ABSENT,
            say(
                "With a fee and fast turns, every entrant must be here for the start. "
                "Not here: {names}. Wait for them, or remove them.",
                names=", ".join(names) + ", …" * (len(absent) > _MOST_NAMED),
            ),
            absent=[str(each.id) for each in absent],
        )
    return tournament


def cancel(*, tournament_id: UUID, player: Player) -> Tournament:
    with access.as_organiser(tournament_id, player) as tournament:
        access.check_not_ended(tournament)
        if tournament.entry_fee and tournament.status == Status.ACTIVE:
            why = say("This tournament has a pot and has started. Only an operator can cancel it.")
            raise Problem(UNDER_WAY, why)
        endings.cancel(tournament, "organiser")
    return tournament


def cancel_as_operator(tournament_id: UUID) -> None:
    with access.locked(tournament_id) as tournament:
        access.check_not_ended(tournament)
        endings.cancel(tournament, "operator")


def remove_name(tournament_id: UUID) -> None:
    """An operator's, for an abusive one. No seed follows from it, so the record still verifies."""
    with access.locked(tournament_id) as tournament:
        tournament.name, tournament.description = f"#{tournament.id.hex[:8]}", ""
        access.save(tournament)


def erase_descriptions(*, player_id: UUID, **_: object) -> None:
    """Of a deleted organiser. Not in the deletion itself, which locks the player first."""
    written = Tournament.objects.filter(organiser=player_id).exclude(description="")
    for id in list(written.values_list("id", flat=True)):
        with access.locked(id) as tournament:
            tournament.description = ""
            access.save(tournament)


def cancel_open_ones(*, player_id: UUID, **_: object) -> None:
    """Of an organiser who was suspended or deleted. Those that have started need nobody."""
    access.change_open(Q(organiser=player_id), partial(endings.cancel, why="organiser_left"))


def shut_out(*, club_id: UUID, player: Player, **_: object) -> None:
    """For one who was removed from a club, and may have kept its events' links.

    One that they organise and that has not started leaves the club, whose admins have no say in it.
    """
    unfinished = Tournament.objects.filter(club=club_id, status__in=UNFINISHED)
    for id in list(unfinished.values_list("id", flat=True)):
        with access.locked(id) as tournament:
            tournament.invite_code = opening.new_invite_code(tournament)
            if tournament.organiser_id == player.id and tournament.status == Status.OPEN:
                tournament.club = None
            access.save(tournament)


def _absent(tournament: Tournament) -> list[Player]:
    """The entrants whom a start now would take by surprise."""
    now = clock.now()
    is_due = tournament.starts_at and tournament.starts_at <= now
    if is_due or not tournament.needs_presence or tournament.entrants < FEWEST_ENTRANTS:
        return []
    others = tournament.entries.exclude(player=tournament.organiser_id)
    entries = others.filter(player__is_active=True).select_related("player").order_by("id")
    return [entry.player for entry in entries if not presence.is_here(entry.player, now)]
