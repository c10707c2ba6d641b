"""Entering a tournament, leaving it, and taking over another's place."""

from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from accounts.moderation import blocks
from accounts.services import ledger, players
from accounts.services.locks import locked_player, locked_players
from games.tournaments import notices
from games.tournaments.models import UNFINISHED, Entry, Status, Tournament
from games.tournaments.services import access, endings, organising
from games.tournaments.services.organising import TOO_MANY_TOURNAMENTS
from tienlen_service.plumbing import clock
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid

MAX_ENTERED = 50


def join(
    *, tournament_id: UUID, player: Player, client_seed: str = "", invite_code: str = ""
) -> Tournament:
    """Blocks play no part, or they would let a player choose their opponents."""
    with access.locked(tournament_id) as tournament:
        access.check_visible(tournament, player, invite_code)
        access.check_not_ended(tournament)
        held, offered = _held_and_offered(tournament, player)
        if held or (offered and offered.accepted):
            raise Problem("already_seated", say("You have already entered this tournament."))
        if offered and tournament.status == Status.ACTIVE:
            _accept(tournament, offered, player)
        else:
            _enter(tournament, player, client_seed, instead_of=offered)
        access.save(tournament)
    return tournament


def leave(*, tournament_id: UUID, player: Player) -> Tournament:
    """A substitute who has yet to take the place declines it."""
    with access.locked(tournament_id) as tournament:
        access.check_visible(tournament, player)
        held, offered = _held_and_offered(tournament, player)
        if not (entry := held or offered):
            raise Problem("not_seated", say("You have not entered this tournament."))
        access.check_not_ended(tournament)
        if held and tournament.status == Status.OPEN:
            endings.drop(tournament, [entry])
        elif held:
            entry.leaving = True
            entry.save()
        else:
            entry.substitute, entry.accepted = None, False
            entry.save()
        access.save(tournament)
    return tournament


def offer_place(
    *, tournament_id: UUID, organiser: Player, player: str, substitute: str
) -> Tournament:
    """Both are named by username or id. A new offer of a place replaces the last."""
    with organising.as_organiser(tournament_id, organiser) as tournament:
        access.check_not_ended(tournament)
        _check_a_round_is_left(tournament)
        entry = tournament.entries.filter(player__in=Player.objects.identified_by(player)).first()
        if entry is None:
            raise invalid("player", say("{name} has no place in this tournament.", name=player))
        newcomer = _newcomer(tournament, entry, substitute)
        if newcomer.id != entry.substitute_id:
            entry.substitute, entry.accepted = newcomer, False
            entry.save()
            access.save(tournament)
            notices.tell(tournament, notices.PLACE_OFFERED, [newcomer])
    return tournament


def leave_open_ones(*, player_id: UUID, **_: object) -> None:
    """For an account that was suspended or deleted. One that has started sees to it itself."""

    def drop(tournament: Tournament) -> None:
        endings.drop(tournament, list(tournament.entries.filter(player=player_id)))
        access.save(tournament)

    access.change_open(Q(entries__player=player_id), drop)


def decline_offers(*, player_id: UUID, blocked_id: UUID, **_: object) -> None:
    """Those that wait, from an organiser whom the player has blocked."""
    waiting = Entry.objects.filter(substitute=player_id, accepted=False)
    theirs = waiting.filter(tournament__organiser=blocked_id, tournament__status__in=UNFINISHED)
    for id in list(theirs.values_list("tournament", flat=True)):
        with access.locked(id) as tournament:
            if waiting.filter(tournament=id).update(substitute=None):
                access.save(tournament)


def _held_and_offered(tournament: Tournament, player: Player) -> tuple[Entry | None, Entry | None]:
    entries = list(tournament.entries.filter(Q(player=player) | Q(substitute=player)))
    held = next((entry for entry in entries if entry.player_id == player.id), None)
    return held, next((entry for entry in entries if entry is not held), None)


def _enter(
    tournament: Tournament, player: Player, client_seed: str, *, instead_of: Entry | None
) -> None:
    """Before the start, a substitute pays their own fee, and the other gets theirs back."""
    access.check_open(tournament)
    if tournament.starts_at and tournament.starts_at <= clock.now():
        raise Problem("not_open", say("This tournament has started."))
    with locked_players([player.id, *([instead_of.player_id] if instead_of else [])]) as locked:
        _check_may_enter(locked[player.id])
        if instead_of:
            endings.drop(tournament, [instead_of])
        if tournament.entrants >= tournament.max_players:
            raise Problem("not_open", say("This tournament is full."))
        entry = tournament.entries.create(entrant=player, player=player, client_seed=client_seed)
        ledger.hold_fee(
            locked[player.id], amount=tournament.entry_fee, tournament=tournament.id, entry=entry.id
        )
    tournament.entrants += 1


def _accept(tournament: Tournament, entry: Entry, player: Player) -> None:
    _check_a_round_is_left(tournament)
    with locked_player(player.id) as current:
        _check_may_enter(current)
        entry.accepted = True
        entry.save()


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


def _check_a_round_is_left(tournament: Tournament) -> None:
    if tournament.round == tournament.rounds:
        raise Problem("not_open", say("The last round has begun, so no substitute can come in."))


def _newcomer(tournament: Tournament, entry: Entry, name: str) -> Player:
    player = Player.objects.identified_by(name).filter(is_active=True).first()
    if player is None:
        raise invalid("substitute", say("No player is called {name}.", name=name))
    held, offered = _held_and_offered(tournament, player)
    if held or offered not in (None, entry):
        why = say("{name} has a place already, or the offer of one.", name=name)
        raise invalid("substitute", why)
    if blocks.is_blocked(tournament.organiser_id, by=[player.id]):
        raise invalid("substitute", say("{name} takes no offers from you.", name=name))
    return player
