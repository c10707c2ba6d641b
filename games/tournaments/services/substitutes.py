"""Offering a place that was given up to another player, who pays the fee and takes it over."""

from uuid import UUID

from accounts.models import Player
from accounts.moderation.services import blocks
from games.programs import services as programs
from games.proof.tournaments.standings import FEWEST_ENTRANTS
from games.tournaments import notices
from games.tournaments.models import UNFINISHED, Entry, Tournament
from games.tournaments.services import access, fees
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, invalid, new_code

PLACE_HELD = new_code("place_held", 409)


def offer_place(
    *, tournament_id: UUID, organiser: Player, player: str, substitute: str
) -> Tournament:
    """Both are named by username or id. A new offer replaces one that is not yet accepted."""
    with access.as_organiser(tournament_id, organiser) as tournament:
        access.check_not_ended(tournament)
        entry = tournament.entries.filter(player__in=Player.objects.identified_by(player)).first()
        if entry is None:
            raise invalid("player", say("{name} has no place in this tournament.", name=player))
        newcomer = _newcomer(tournament, entry, substitute)
        programs.check_may_enter(newcomer, tournament)
        _check_given_up(entry, newcomer)
        _check_in_time(tournament)
        if newcomer.id != entry.substitute_id:
            entry.substitute = newcomer
            entry.save()
            access.save(tournament)
            notices.tell(tournament, notices.PLACE_OFFERED, [newcomer])
    return tournament


def accept(tournament: Tournament, entry: Entry, substitute: Player) -> None:
    """Both the tournament and the substitute must be locked."""
    _check_in_time(tournament)
    row = tournament.substitute_fees.create(player=substitute)
    fees.hold(tournament, fees.of_substitute(row), substitute)
    entry.accepted = True
    entry.save()


def decline(tournament: Tournament, entry: Entry) -> None:
    fees.return_to_substitutes(tournament, [entry.substitute_id])
    entry.substitute, entry.accepted = None, False
    entry.save()


def decline_offers(*, player_id: UUID, blocked_id: UUID, **_: object) -> None:
    """Those that wait, from an organiser whom the player has blocked."""
    waiting = Entry.objects.filter(substitute=player_id, accepted=False)
    theirs = waiting.filter(tournament__organiser=blocked_id, tournament__status__in=UNFINISHED)
    for id in list(theirs.values_list("tournament", flat=True)):
        with access.locked(id) as tournament:
            if waiting.filter(tournament=id).update(substitute=None):
                access.save(tournament)


def bring_in(tournament: Tournament) -> None:
    """At the end of a round. One who accepted and cannot come in gets the fee back."""
    offered = list(
        tournament.entries.exclude(substitute=None).select_related("substitute").order_by("number")
    )
    coming = [e for e in offered if e.accepted and e.substitute and e.substitute.is_active]
    playing = tournament.entries.filter(withdrawn=False).exclude(number=None).count()
    # With nobody to play against, a substitute would win the pot without a game.
    if not tournament.takes_substitutes or playing + len(coming) < FEWEST_ENTRANTS:
        coming = []
    for entry in coming:
        _take_over(tournament, entry)
    left_out = tournament.entries.filter(accepted=True)
    fees.return_to_substitutes(tournament, list(left_out.values_list("substitute", flat=True)))
    left_out.update(substitute=None, accepted=False)


def _take_over(tournament: Tournament, entry: Entry) -> None:
    assert entry.substitute is not None
    entry.player, entry.substitute, entry.accepted = entry.substitute, None, False
    entry.leaving = False
    entry.set_score(entry.score.after_change("substituted"))
    tournament.record_change(entry, "substituted")
    tournament.substitute_fees.filter(player=entry.player).update(in_pot=True)
    tournament.substitutes += 1


def _check_given_up(entry: Entry, newcomer: Player) -> None:
    if not entry.withdrawn:
        why = say("This place is held. It can be offered once its holder has been withdrawn.")
        raise Problem(PLACE_HELD, why)
    if entry.accepted and entry.substitute_id != newcomer.id:
        raise Problem(PLACE_HELD, say("Another substitute has accepted this place."))


def _check_in_time(tournament: Tournament) -> None:
    if tournament.takes_substitutes:
        return
    if tournament.entry_fee:
        why = say(
            "With an entry fee, a substitute can come in only in the first half of the rounds."
        )
        raise Problem("not_open", why)
    raise Problem("not_open", say("The last round has begun, so no substitute can come in."))


def _newcomer(tournament: Tournament, entry: Entry, name: str) -> Player:
    player = Player.objects.identified_by(name).filter(is_active=True).first()
    if player is None:
        raise invalid("substitute", say("No player is called {name}.", name=name))
    held, offered = access.held_and_offered(tournament, player)
    if held or offered not in (None, entry):
        why = say("{name} has a place already, or the offer of one.", name=name)
        raise invalid("substitute", why)
    if blocks.is_blocked(tournament.organiser_id, by=[player.id]):
        raise invalid("substitute", say("{name} takes no offers from you.", name=name))
    if blocks.is_blocked(player.id, by=[tournament.organiser_id]):
        raise invalid("substitute", say("You have blocked {name}. Unblock them first.", name=name))
    return player
