"""Checks the whole database against itself, a small snapshot at a time, while games go on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef

from accounts.friends import audit as friends
from accounts.ledger.models import Transfer
from accounts.ledger.statement import entry_of, transfers_of
from accounts.models import Player
from accounts.ratings import audit as ratings
from games.clubs.services import audit as clubs
from games.engine import formats
from games.engine.flaws import Flaw
from games.engine.options import read_rules
from games.engine.payments import most_at_risk
from games.engine.snapshot import to_snapshot
from games.engine.verify import replay, verify
from games.log.services import audit as log
from games.models import Game, Move, Seat
from games.services import records, series, sittings
from games.services.sittings import Sitting
from games.sheets.services import audit as sheets
from games.tournaments.services import audit as tournaments
from tienlen_service.plumbing.db import triggers
from tienlen_service.plumbing.db.keysets import batches
from tienlen_service.plumbing.db.transactions import snapshot

Kind = Transfer.Kind

_BATCH = 50


class Size(NamedTuple):
    games: int
    players: int


def size() -> Size:
    return Size(Game.objects.count(), Player.objects.count())


def faults(progress: Callable[[int], object] = lambda done: None) -> Iterator[str]:
    """Each names the trigger, game or player that is wrong."""
    for name in triggers.missing():
        yield f"trigger {name} is missing or switched off; `tienlen migrate` installs it"
    for games in batches([Game.objects.only("id")], ["id"], _BATCH):
        yield from _check_games([game.id for game in games])
        progress(len(games))
    for players in batches([Player.objects.only("id")], ["id"], _BATCH):
        for player in players:
            with snapshot():
                found = list(_player_faults(Player.objects.get(id=player.id)))
            yield from found
        progress(len(players))
    yield from friends.faults()
    yield from ratings.faults()
    yield from log.faults()
    yield from tournaments.faults()
    yield from clubs.faults()
    yield from sheets.faults()
    no_game = ~Exists(Game.objects.filter(id=OuterRef("game")))
    for model in (Transfer, Move):
        strays = model.objects.filter(no_game, game__isnull=False).values_list("game", flat=True)
        for game in strays.distinct():
            yield f"game {game}: it is gone, but a {model._meta.model_name} names it"


def _check_games(ids: list[UUID]) -> Iterator[str]:
    moves, transfers = defaultdict(list), defaultdict(list)
    with snapshot():
        tables = sittings.with_seats(list(Game.objects.filter(id__in=ids).select_related("header")))
        earlier = Game.objects.filter(id__in=[t.game.previous_id for t in tables])
        previous: dict[UUID | None, Sitting] = {
            sitting.game.id: sitting for sitting in sittings.with_seats(list(earlier))
        }
        for move in Move.objects.filter(game__in=ids).order_by("game", "number"):
            moves[move.game_id].append(move)
        for transfer in Transfer.objects.filter(game__in=ids).order_by("id"):
            transfers[transfer.game].append(transfer)
    for sitting in tables:
        game = sitting.game
        try:
            found = [
                *_play_faults(sitting, moves[game.id]),
                *_ledger_faults(sitting, transfers[game.id]),
                *_series_faults(sitting, previous.get(game.previous_id)),
            ]
        except Flaw as flaw:
            found = [str(flaw)]
        except Exception as error:
            # An edited row can hold anything, and must not stop the audit of the others.
            found = [f"its rows cannot be read ({type(error).__name__})"]
        yield from (f"game {game.id}: {fault}" for fault in found)


def _play_faults(sitting: Sitting, moves: Sequence[Move]) -> Iterator[str]:
    game = sitting.game
    if game.hold != game.stake * most_at_risk(sitting.rules, len(sitting.seats)):
        yield "its hold does not follow from its stake and rules"
    if game.status in (Game.Status.OPEN, Game.Status.CANCELLED):
        if moves or sitting.dealt:
            yield f"it is {game.status}, but was dealt"
        return
    # A live game's record stays in this process, and a fault in it must not name its cards.
    record = records.record_of(sitting, moves)
    fixed = record["header"]
    # An earlier format spells the rules with fewer options, and has no clock.
    today = records.header_for(sitting) | {"format": fixed["format"], "rules": fixed["rules"]}
    if not formats.binds_clock(fixed["format"]):
        del today["clock"]
    if fixed != today or read_rules(fixed["rules"]) != sitting.rules:
        yield "its terms or seats are not those of its header"
    if not game.tournament and any(move.by == "withdrawal" for move in moves):
        yield "a seat was withdrawn from it, but it is not a tournament's"
    if game.status == Game.Status.FINISHED:
        state = verify(record).state
    else:
        try:
            state = replay(record).state
        except Flaw as flaw:
            yield f"its history does not replay ({flaw.code}, move {flaw.move})"
            return
        if state.result:
            yield "its moves end the game, but it is not finished"
    if to_snapshot(state) != game.snapshot:
        yield "its stored state is not what its moves give"


def _ledger_faults(sitting: Sitting, transfers: Sequence[Transfer]) -> Iterator[str]:
    game = sitting.game
    held: Counter[UUID | None] = Counter()
    paid = []
    for t in transfers:
        if t.kind == Kind.PAYMENT:
            paid.append((t.payment, t.payer_id, t.payee_id, t.amount, t.reason))
        elif t.kind in (Kind.HOLD, Kind.RELEASE) and t.amount == game.hold:
            held[t.payer_id or t.payee_id] += t.amount if t.kind == Kind.HOLD else -t.amount
        elif t.kind != Kind.ADJUSTMENT:
            yield f"transfer {t.pk} is not its hold, its release, a payment or an adjustment"
    sitting_now = [] if game.has_ended else sitting.sitters
    if held != Counter({player.id: game.hold for player in sitting_now}):
        yield "its holds and releases do not match its seats"
    holders = {t.payer_id for t in transfers if t.kind == Kind.HOLD}
    if game.hold and any(player.id not in holders for player in sitting.sitters):
        yield "a seat has no hold"
    if paid != list(_payments_due(sitting)):
        yield "its payments in the ledger are not those of its result"


def _payments_due(sitting: Sitting) -> Iterator[tuple[Any, ...]]:
    result = sitting.state.result if sitting.dealt else None
    for index, payment in enumerate(result.payments if result else ()):
        payer, payee = (sitting.seats[seat].player_id for seat in (payment.payer, payment.payee))
        if sitting.game.stake and (payer or payee):
            yield index, payer, payee, payment.stakes * sitting.game.stake, payment.reason


def _series_faults(sitting: Sitting, previous: Sitting | None) -> Iterator[str]:
    if sitting.game.opener != (previous and series.opener_after(previous, sitting.seats)):
        yield "its opener does not follow from the previous game"
    result = sitting.state.result if sitting.dealt else None
    for seat in sitting.seats:
        before = series.score_before(previous, seat) if previous else 0
        if seat.series_stakes != before + (result.stakes_won(seat.number) if result else 0):
            yield f"the running score of {seat} does not add up"


def _player_faults(player: Player) -> Iterator[str]:
    who = f"player {player.id} ({player.username or 'deleted'})"
    balance = held = 0
    entries_add_up = True
    for transfers in batches(transfers_of(player.id), ["id"], 1000):
        for transfer in transfers:
            entry = entry_of(transfer, player.id)
            balance += entry.amount
            held -= entry.amount if entry.kind in (Kind.HOLD, Kind.RELEASE) else 0
            if entries_add_up and (entry.balance, entry.held) != (balance, held):
                entries_add_up = False
                yield f"{who}: entry {entry.id} does not follow from the entries before it"
    if (player.balance, player.held) != (balance, held):
        yield (
            f"{who}: has {player.balance} free and {player.held} held chips, "
            f"but the entries give {balance} and {held}"
        )
    seats = Seat.objects.filter(player=player, unfinished=True, joined=True).count()
    if player.unfinished_games != seats:
        yield f"{who}: is counted at {player.unfinished_games} tables, but sits at {seats}"
