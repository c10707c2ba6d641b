"""A round's tables: counting each game that has ended, and dealing the next."""

import time
import uuid
from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.services.locks import locked_players
from games.engine.deal import commitment_to
from games.models import Game, Seat
from games.proof.tournaments.seeds import Seeds
from games.services import moves, seating, series, settlement, sittings
from games.services.sittings import Sitting
from games.tournaments.models import Entry, Status, Table, Tournament
from games.tournaments.services import access
from games.tournaments.services.opening import TABLE_TERMS
from tienlen_service.plumbing.db.transactions import on_sqlite

TABLES_A_TASK = 16
# SQLite has one writer, and others poll for their turn: without gaps, a round would starve them.
_SQLITE_PAUSE = 0.01


def waiting_tables() -> QuerySet[Table]:
    return Table.objects.filter(Q(game=None) | Q(game__status=Status.FINISHED), done=False)


def attend_tables(tournament_id: UUID, seeds: Seeds) -> None:
    """A few, and a transaction for each, so that a large round holds up nobody for long."""
    waiting = waiting_tables().filter(tournament=tournament_id).order_by("number")
    for nth, id in enumerate(list(waiting.values_list("id", flat=True)[:TABLES_A_TASK])):
        if nth and on_sqlite():
            time.sleep(_SQLITE_PAUSE)
        with access.locked(tournament_id) as tournament:
            if tournament.renewals != seeds.renewals:
                return
            if table := waiting.filter(id=id).first():
                _attend(tournament, table, seeds)


def _attend(tournament: Tournament, table: Table, seeds: Seeds) -> None:
    by_number = {entry.number: entry for entry in tournament.entries.filter(number__in=table.seats)}
    entries = {seat: by_number[number] for seat, number in enumerate(table.seats) if number}
    previous = sittings.load(table.game_id) if table.game_id else None
    if previous:
        _count(previous, entries, table.round)
    if len(table.games) == tournament.games_per_round:
        table.done = True
    else:
        seed = seeds.of_game(table.round, table.number, len(table.games) + 1)
        table.game = _new_game(tournament, table, seed, previous)
        table.games.append(str(table.game.id))
        _deal(table.game, entries, tournament.bot or "", previous)
    for entry in entries.values():
        entry.game = table.game_id
        entry.save()
    table.save()
    access.keep_due(tournament)
    access.save(tournament)


def resignations(game: Game) -> dict[int, str]:
    """Each one's `by`, by seat. Scores go by the record, as the verifier has nothing else."""
    return dict(game.moves.filter(action="resign").values_list("seat", "by"))


def _count(sitting: Sitting, entries: Mapping[int, Entry], round: int) -> None:
    result = sitting.state.result
    assert result is not None
    resigned_by = resignations(sitting.game)
    for seat, entry in entries.items():
        # A place may have sat rounds out: with a bye, or withdrawn and then taken over.
        earlier = (entry.history + [entry.stakes] * round)[: round - 1]
        entry.set_score(
            entry.score.after(result, seat, timed_out=resigned_by.get(seat) == "timeout")
        )
        entry.history = [*earlier, entry.stakes]


def _new_game(tournament: Tournament, table: Table, seed: bytes, previous: Sitting | None) -> Game:
    id = uuid.uuid4()
    return Game(
        **{name: getattr(tournament, name) for name in TABLE_TERMS} | {"players": len(table.seats)},
        club=tournament.club,
        id=id,
        creator_id=tournament.organiser_id,
        stake=0,
        holiday_left=previous.game.holiday_left if previous else tournament.holiday_limit,
        hold=0,
        # The tournament's link also opens its games.
        invite_code=tournament.invite_code,
        series=previous.game.series if previous else id,
        previous=previous.game if previous else None,
        opener=series.opener_after(previous) if previous else None,
        tournament=tournament.id,
        tournament_round=table.round,
        tournament_table=table.number,
        server_seed=seed.hex(),
        commitment=commitment_to(seed),
    )


def _deal(game: Game, entries: Mapping[int, Entry], bot: str, previous: Sitting | None) -> None:
    """No quota, block or heavy load can refuse these seats, or the round would stop."""
    seats = [Seat(game=game, number=number, bot=bot) for number in range(game.players)]
    with locked_players(entry.player_id for entry in entries.values()) as locked:
        for number, entry in entries.items():
            seat, player = seats[number], locked[entry.player_id]
            player.unfinished_games += 1
            seating.keep_for(seat, player)
            seat.joined, seat.bot, seat.client_seed = True, "", entry.client_seed
            seat.reserve = timedelta(seconds=game.reserve_seconds)
        for seat, before in zip(seats, previous.seats if previous else (), strict=False):
            seat.series_stakes = before.series_stakes
        game.save(force_insert=True)
        sitting = Sitting(game, Seat.objects.bulk_create(seats))
        game.version += 1
        settlement.foresee_rating(sitting)
        moves.deal(sitting)
        # Nobody waits out the clock of a player who is known to be gone.
        for number, entry in entries.items():
            is_active = locked[entry.player_id].is_active
            if entry.withdrawn or not is_active:
                moves.resign_for(sitting, number, by="withdrawal" if is_active else "operator")
