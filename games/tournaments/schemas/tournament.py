"""A tournament as one caller may see it. Its seed is shown only once it has finished."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from django.db.models import Q

from accounts import models as accounts
from accounts.schemas.players import Player
from games.bots.levels import LEVELS
from games.engine.notation import Json, RulesJson
from games.engine.options import read_rules
from games.engine.rulesets import house_rules
from games.schemas.game import Clock
from games.tournaments import models
from games.tournaments.models import Status, WhyCancelled
from tienlen_service.plumbing.http.answers import Output, Time, about, one_of


class TournamentTerms(Output):
    """Each table's terms, as `POST /tournaments` takes them."""

    ruleset: str
    options: Annotated[Json, about("The options that differ from the rule set.")]
    players: int
    clock: Clock
    holidays: bool


def terms_of(tournament: models.Tournament) -> TournamentTerms:
    options = house_rules(tournament.ruleset, read_rules(tournament.rules))
    return TournamentTerms.of(tournament, options=options, clock=Clock.of(tournament))


class Repeat(Output):
    every: Literal["week"]
    until: Time | None
    time_zone: Annotated[str, about("In which it keeps its time of day.")]
    next_at: Annotated[Time | None, about("When the one after this starts. Null for the last.")]


class Bye(Output):
    round: int
    entry: int


class MyEntry(Output):
    state: Annotated[
        Literal["entered", "leaving", "withdrawn", "offered", "accepted", "waiting"],
        about(
            "Until they come in, a substitute is `offered` or `accepted`, a latecomer `waiting`."
        ),
    ]
    entry: Annotated[int | None, about("The place's number, from the start on.")]
    game: Annotated[UUID | None, about("The latest game dealt to the place.")]
    bye: Annotated[bool, about("Whether I sit out the round in play.")]
    withdrawn_because: Annotated[
        Literal["timeouts", "left", "removed"] | None, about("`removed` is for a suspension.")
    ]


class Offer(Output):
    player: Player
    substitute: Player
    accepted: bool


class RenewedCommitment(Output):
    """A new seed, which a running tournament gets when the database is restored."""

    commitment: str
    round: int
    from_games: Annotated[
        list[int], about("Each table's next game in that round. Empty if it was yet to be drawn.")
    ]


class Tournament(Output):
    id: UUID
    name: str
    description: str
    club: UUID | None
    status: Annotated[str, one_of(Status.values)]
    version: Annotated[int, about("Rises with every change, such as a game dealt or counted.")]
    revision: Annotated[int, about("Rises when the organiser changes the terms.")]
    organiser: Player
    created_at: Time
    starts_at: Annotated[Time | None, about("Null if the organiser starts it.")]
    expires_at: Annotated[Time | None, about("When it is cancelled, if nobody has started it.")]
    started_at: Time | None
    finished_at: Time | None
    cancelled_because: WhyCancelled | None
    repeat: Repeat | None
    next: Annotated[UUID | None, about("The next week's, which opens as this one starts.")]
    terms: TournamentTerms
    rules: RulesJson
    rounds: int
    round: Annotated[int, about("From 1; 0 before the start.")]
    games_per_round: int
    entry_fee: int
    prizes: Annotated[list[int], about("Percentages of the pot, by rank.")]
    pot: int
    entrants: int
    max_players: int
    bot: Annotated[str, one_of(LEVELS)] | None
    byes: Annotated[list[Bye], about("Without bots, who has sat out which round.")]
    late_entry: bool
    takes_late_entries: Annotated[bool, about("Whether it is running, and still takes entries.")]
    holiday_days: Annotated[int | None, about("The most that holidays may delay a round, if any.")]
    private: bool
    invite_code: str | None
    invite_url: str | None
    commitment: str
    seed: Annotated[str | None, about("Once the tournament has finished.")]
    renewals: list[RenewedCommitment]
    takes_substitutes: Annotated[bool, about("Whether a withdrawn place may be offered now.")]
    offers: Annotated[list[Offer], about("Places offered to substitutes, and not yet taken over.")]
    you: Annotated[MyEntry | None, about("Null if I have no place, nor the offer of one.")]


def to_viewer(
    tournaments: Sequence[models.Tournament], viewer: accounts.Player | None, site: str
) -> list[Tournament]:
    of_note = Q(substitute__isnull=False) | (Q(player=viewer) if viewer else Q())
    found = models.Entry.objects.filter(of_note, tournament__in=tournaments).order_by("id")
    entries = defaultdict(list)
    for entry in found.select_related("player", "substitute"):
        entries[entry.tournament_id].append(entry)
    me = viewer.id if viewer else None
    return [_shown(each, entries[each.id], me, site) for each in tournaments]


def _shown(
    tournament: models.Tournament, entries: list[models.Entry], viewer: UUID | None, site: str
) -> Tournament:
    you = _you(tournament, entries, viewer) if viewer else None
    may_invite = you or viewer == tournament.organiser_id
    code = tournament.invite_code if tournament.private and may_invite else None
    offers = [
        Offer(Player.of(entry.player), Player.of(entry.substitute), entry.accepted)
        for entry in entries
        if entry.substitute and not tournament.has_ended
    ]
    return Tournament.of(
        tournament,
        organiser=Player.of(tournament.organiser),
        cancelled_because=tournament.cancelled_because or None,
        repeat=_repeat(tournament),
        next=tournament.next_id,
        terms=terms_of(tournament),
        rules=read_rules(tournament.rules).as_options(),
        byes=[Bye(*bye) for bye in sorted((int(n), e) for n, e in tournament.byes.items())],
        invite_code=code,
        invite_url=code and f"{site}/tournaments/{tournament.id}?invite_code={code}",
        seed=tournament.seed if tournament.status == Status.FINISHED else None,
        renewals=[
            RenewedCommitment(r["commitment"], r["round"], r["from_games"])
            for r in tournament.renewals
        ],
        offers=offers,
        you=you,
    )


def _repeat(tournament: models.Tournament) -> Repeat | None:
    if not ((weekly := tournament.weekly) and tournament.starts_at):
        return None
    following = weekly.after(tournament.starts_at)
    return Repeat.of(
        weekly,
        every="week",
        until=weekly.until and datetime.fromisoformat(weekly.until),
        next_at=following and following.start,
    )


def _you(
    tournament: models.Tournament, entries: list[models.Entry], viewer: UUID
) -> MyEntry | None:
    for entry in entries:
        if entry.player_id == viewer:
            has_bye = entry.number is not None and entry.number == tournament.bye
            why = _why_withdrawn(entry) if entry.withdrawn else None
            return MyEntry(_state(tournament, entry), entry.number, entry.game, has_bye, why)
        if entry.substitute_id == viewer and not tournament.has_ended:
            return MyEntry(
                "accepted" if entry.accepted else "offered", entry.number, None, False, None
            )
    return None


def _why_withdrawn(entry: models.Entry) -> Literal["timeouts", "left", "removed"]:
    """Timeouts alone leave no change in the record."""
    changes = models.Change.objects.filter(tournament=entry.tournament_id, entry=entry.number or 0)
    kind = changes.order_by("id").values_list("kind", flat=True).last()
    return "left" if kind == "left" else "removed" if kind == "removed" else "timeouts"


def _state(
    tournament: models.Tournament, entry: models.Entry
) -> Literal["entered", "leaving", "withdrawn", "waiting"]:
    if entry.withdrawn:
        return "withdrawn"
    if tournament.has_ended:
        return "entered"
    return "waiting" if entry.is_waiting else "leaving" if entry.leaving else "entered"
