"""The notices about a tournament: who gets each, its text, and whether it is still current."""

from collections.abc import Iterable
from zoneinfo import ZoneInfo

from babel.dates import format_datetime
from django.db.models import Q
from django.utils.translation import get_language

from accounts.models import Player
from accounts.notices.kinds import News, Subject, kind
from accounts.notices.models import Notice
from accounts.notices.services.outbox import notify
from games.tournaments.models import Status, Tournament
from games.tournaments.services.standings import standings_of
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say

STARTED, FINISHED, CANCELLED = "tournament_started", "tournament_finished", "tournament_cancelled"
ROUND_STARTED, PLACE_OFFERED = "round_started", "place_offered"
ENTRY_REMOVED, ENTRANT_AWAITED = "entry_removed", "entrant_awaited"
CHANGED, NOT_REPEATED = "tournament_changed", "tournament_not_repeated"

OFFERS_FROM_ONE_HOST = Rate("notices of one organiser's offers", 5, 3600)
CALLS_TO_ONE_START = Rate("notices that one tournament waits", 1, 600)
CHANGES_OF_ONE = Rate("notices that one tournament has changed", 5, 3600)


def tell(tournament: Tournament, type: str, players: Iterable[Player]) -> None:
    # At a live tournament, these are stale before their mail is read.
    by_email = tournament.by_correspondence or type not in (ROUND_STARTED, ENTRANT_AWAITED)
    by = tournament.organiser_id if type == PLACE_OFFERED else None
    notify(players, type, about=tournament.id, by=by, by_email=by_email, round=tournament.round)


def tell_all(tournament: Tournament, type: str) -> None:
    entries = tournament.entries
    everyone = Q(id__in=entries.values("player")) | Q(id__in=entries.values("entrant"))
    everyone |= Q(id__in=tournament.substitute_fees.values("player"))
    tell(tournament, type, Player.objects.filter(everyone | Q(id=tournament.organiser_id)))


def tell_playing(tournament: Tournament, type: str) -> None:
    playing = tournament.entries.filter(withdrawn=False).exclude(number=None).values("player")
    tell(tournament, type, Player.objects.filter(id__in=playing))


@kind(STARTED, Subject.TOURNAMENT)
def started(notice: Notice) -> News | None:
    tournament = _about(notice)
    if tournament.has_ended:
        return None
    text = say(
        "Entrants: {entrants}. Rounds: {rounds}.",
        entrants=tournament.entrants,
        rounds=tournament.rounds,
    )
    return _news(tournament, say("{name} has started", name=tournament.name), text)


@kind(ROUND_STARTED, Subject.TOURNAMENT)
def round_started(notice: Notice) -> News | None:
    tournament, round = _about(notice), notice.details["round"]
    # People have just heard of the first round, as the start.
    if tournament.has_ended or round != tournament.round or round == 1:
        return None
    title = say(
        "{name}: round {round} of {rounds}",
        name=tournament.name,
        round=round,
        rounds=tournament.rounds,
    )
    return _news(tournament, title, *_my_standing(tournament, notice.player))


def _not_told_too_often(notice: Notice) -> bool:
    return CHANGES_OF_ONE.allows((notice.player_id, notice.tournament))


@kind(CHANGED, Subject.TOURNAMENT, allowance=_not_told_too_often)
def changed(notice: Notice) -> News | None:
    tournament, zone = _about(notice), notice.player.time_zone
    if tournament.status != Status.OPEN:
        return None
    sentences = [say("Until it starts, you can leave and get any fee back.")]
    if tournament.starts_at:
        at = format_datetime(
            tournament.starts_at, "EEEE d MMMM, HH:mm", ZoneInfo(zone), get_language()
        )
        sentences.insert(0, say("It starts on {at} ({zone}).", at=at, zone=zone))
    return _news(tournament, say("{name} was changed", name=tournament.name), *sentences)


@kind(NOT_REPEATED, Subject.TOURNAMENT)
def not_repeated(notice: Notice) -> News:
    tournament = _about(notice)
    title = say("{name} no longer repeats", name=tournament.name)
    why = say("You organise too many unfinished tournaments, or are no longer in its club.")
    return _news(tournament, title, why)


@kind(FINISHED, Subject.TOURNAMENT)
def finished(notice: Notice) -> News:
    tournament = _about(notice)
    title = say("{name} has finished", name=tournament.name)
    last = say("The standings are final.")
    return _news(tournament, title, last, *_my_standing(tournament, notice.player))


@kind(CANCELLED, Subject.TOURNAMENT)
def cancelled(notice: Notice) -> News:
    tournament = _about(notice)
    title = say("{name} was cancelled", name=tournament.name)
    return _news(tournament, title, say("Every entry fee has been returned."))


@kind(ENTRY_REMOVED, Subject.TOURNAMENT)
def entry_removed(notice: Notice) -> News:
    tournament = _about(notice)
    title = say("The organiser has removed you from {name}", name=tournament.name)
    # Not its own page, which a private tournament no longer shows them.
    return News(title, say("Any entry fee has been returned."), "/tournaments")


def _not_called_lately(notice: Notice) -> bool:
    return CALLS_TO_ONE_START.allows((notice.player_id, notice.tournament))


@kind(ENTRANT_AWAITED, Subject.TOURNAMENT, allowance=_not_called_lately)
def entrant_awaited(notice: Notice) -> News | None:
    tournament = _about(notice)
    if tournament.status != Status.OPEN:
        return None
    title = say("{name} is waiting for you", name=tournament.name)
    return _news(tournament, title, say("Open the tournament, so that its organiser can start it."))


def _not_a_nuisance(notice: Notice) -> bool:
    """Anyone can offer places without end."""
    return OFFERS_FROM_ONE_HOST.allows((notice.player_id, _about(notice).organiser_id))


@kind(PLACE_OFFERED, Subject.TOURNAMENT, allowance=_not_a_nuisance)
def place_offered(notice: Notice) -> News | None:
    tournament = _about(notice)
    waiting = tournament.entries.filter(substitute=notice.player, accepted=False)
    if tournament.has_ended or not waiting.exists():
        return None
    title = say("You are offered a place in {name}", name=tournament.name)
    return _news(tournament, title, say("Open the tournament to accept or decline."))


def _about(notice: Notice) -> Tournament:
    assert notice.tournament is not None
    return Tournament.objects.get(id=notice.tournament)


def _news(tournament: Tournament, title: str, *sentences: str) -> News:
    small_print = say("Commitment: {commitment}", commitment=tournament.commitment)
    return News(title, "\n".join(sentences), f"/tournaments/{tournament.id}", small_print)


def _my_standing(tournament: Tournament, reader: Player) -> Iterable[str]:
    for row in standings_of(tournament):
        if row.player_id == reader.id:
            yield say(
                "Your rank: {rank} of {entrants}. Stakes: {stakes}.",
                rank=row.rank,
                entrants=tournament.entrants,
                stakes=format(row.score.stakes, "+"),
            )
            if tournament.bye and row.entry == tournament.bye:
                yield say("You sit this round out, as it is your turn for the bye.")
            if row.prize:
                yield say("Your prize, in chips: {prize}.", prize=row.prize)
