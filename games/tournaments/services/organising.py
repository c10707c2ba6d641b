"""What an organiser does: opening a tournament, starting it and calling it off."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from accounts.models.players import new_seed
from accounts.services import players
from accounts.services.locks import locked_player
from games.engine.deal import commitment_to
from games.proof.tournaments.standings import FEWEST_ENTRANTS, MOST_ENTRANTS
from games.services.tables import Terms
from games.tournaments.models import UNFINISHED, Tournament
from games.tournaments.services import access, endings, rounds
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import Problem, new_code

MAX_ORGANISED = 10
USUAL_PRIZES = (50, 30, 20)
TOO_MANY_TOURNAMENTS = new_code("too_many_tournaments", 409)
TOO_FEW_ENTRANTS = new_code("too_few_entrants", 409)


def open_tournament(
    *,
    organiser: Player,
    name: str,
    terms: Terms,
    rounds: int,
    games_per_round: int = 1,
    entry_fee: int = 0,
    prizes: Sequence[int] = USUAL_PRIZES,
    starts_at: datetime | None = None,
    max_players: int = MOST_ENTRANTS,
    bot: str = "medium",
) -> Tournament:
    tournament = Tournament(
        **{column: value for column, value in terms.as_columns().items() if column != "stake"},
        organiser=organiser,
        name=name,
        rounds=rounds,
        games_per_round=games_per_round,
        entry_fee=entry_fee,
        prizes=list(prizes),
        starts_at=starts_at,
        max_players=max_players,
        bot=bot,
        invite_code=secrets.token_urlsafe(16) if terms.private else "",
    )
    tournament.due_at = starts_at or tournament.expires_at
    _commit_to_a_seed(tournament)
    with locked_player(organiser.id) as current:
        players.check_active(current)
        _check_room(current)
        tournament.save(force_insert=True)
    return tournament


def start(*, tournament_id: UUID, player: Player) -> Tournament:
    with as_organiser(tournament_id, player) as tournament:
        access.check_open(tournament)
        if not rounds.begin(tournament):
            raise Problem(
                TOO_FEW_ENTRANTS,
                say("A tournament needs at least {fewest} entrants.", fewest=FEWEST_ENTRANTS),
            )
    return tournament


def cancel(*, tournament_id: UUID, player: Player) -> Tournament:
    with as_organiser(tournament_id, player) as tournament:
        access.check_not_ended(tournament)
        endings.cancel(tournament)
    return tournament


def remove_name(*, tournament_id: UUID, player: Player) -> None:
    """For an abusive one. No seed follows from the name, so the record still verifies."""
    with as_organiser(tournament_id, player) as tournament:
        tournament.name = f"#{tournament.id.hex[:8]}"
        access.save(tournament)


def cancel_open_ones(*, player_id: UUID, **_: object) -> None:
    """Of an organiser who was suspended or deleted. Those that have started need nobody."""
    access.change_open(Q(organiser=player_id), endings.cancel)


def renew_seeds(**_: object) -> None:
    """After a restore, as one that the backup holds as open may since have shown its seed."""

    def renew(tournament: Tournament) -> None:
        _commit_to_a_seed(tournament)
        access.save(tournament)

    access.change_open(Q(), renew)


@contextmanager
def as_organiser(id: UUID, player: Player) -> Iterator[Tournament]:
    with access.locked(id) as tournament:
        access.check_visible(tournament, player)
        if player.id != tournament.organiser_id:
            raise Problem("forbidden", say("Only the tournament's organiser can do this."))
        yield tournament


def _commit_to_a_seed(tournament: Tournament) -> None:
    tournament.seed = new_seed()
    tournament.commitment = commitment_to(bytes.fromhex(tournament.seed))


def _check_room(organiser: Player) -> None:
    unfinished = Tournament.objects.filter(status__in=UNFINISHED)
    if unfinished.filter(organiser=organiser).count() >= MAX_ORGANISED:
        raise Problem(
            TOO_MANY_TOURNAMENTS,
            say(
                "You already organise {most} unfinished tournaments. Finish or cancel one.",
                most=MAX_ORGANISED,
            ),
        )
