"""A tournament as one caller may see it. Its seed is shown only once it has finished."""

from collections import defaultdict
from collections.abc import Sequence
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
from games.tournaments.models import Status
from tienlen_service.plumbing.http.answers import Output, Time, about, one_of


class TournamentTerms(Output):
    """Each table's terms, as `POST /tournaments` takes them."""

    ruleset: str
    options: Annotated[Json, about("The options that differ from the rule set.")]
    players: int
    clock: Clock
    holidays: bool


class MyEntry(Output):
    state: Annotated[
        Literal["entered", "leaving", "withdrawn", "offered", "accepted"],
        about("The last two are a substitute's, until the place is theirs."),
    ]
    entry: Annotated[int | None, about("The place's number, from the start on.")]
    game: Annotated[UUID | None, about("The latest game dealt to the place.")]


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
    status: Annotated[str, one_of(Status.values)]
    version: Annotated[int, about("Rises with every change, such as a game dealt or counted.")]
    organiser: Player
    created_at: Time
    starts_at: Annotated[Time | None, about("Null if the organiser starts it.")]
    expires_at: Annotated[Time | None, about("When it is cancelled, if nobody has started it.")]
    started_at: Time | None
    finished_at: Time | None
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
    bot: Annotated[str, one_of(LEVELS)]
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
    rules = read_rules(tournament.rules)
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
        terms=TournamentTerms.of(
            tournament, options=house_rules(tournament.ruleset, rules), clock=Clock.of(tournament)
        ),
        rules=rules.as_options(),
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


def _you(
    tournament: models.Tournament, entries: list[models.Entry], viewer: UUID
) -> MyEntry | None:
    for entry in entries:
        if entry.player_id == viewer and entry.withdrawn:
            return MyEntry("withdrawn", entry.number, entry.game)
        if entry.player_id == viewer:
            is_leaving = entry.leaving and not tournament.has_ended
            return MyEntry("leaving" if is_leaving else "entered", entry.number, entry.game)
        if entry.substitute_id == viewer and not tournament.has_ended:
            return MyEntry("accepted" if entry.accepted else "offered", entry.number, None)
    return None
