"""Stores a long history for `exports`. Copying a game is much quicker than playing one."""

import json
from collections import Counter
from copy import copy
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db.models import F, Model

from accounts.ledger import services as ledger
from accounts.ledger.models import Transfer
from accounts.models import Player
from benchmarks.inside import _play
from games.engine import chain
from games.engine.rulesets import RULESETS
from games.log.services import seals
from games.models import Game, Header, Move, Seat
from games.services.records import move_json
from tienlen_service.plumbing.db.transactions import writing

Row = TypeVar("Row", bound=Model)
PLAYED = 50


def games_of(ids: list[str], count: int) -> None:
    """Staked games of these four players, under each rule set in turn."""
    with writing():
        games = _played(ids)
    transfers = list(Transfer.objects.filter(game__in=[g.id for g in games]).order_by("id"))
    won = _winnings(transfers)
    for turn in range(1, count // PLAYED):
        with writing():
            copies = {game.id: _copy_game(game) for game in games}
            Transfer.objects.bulk_create(_copy_transfer(t, copies, won, turn) for t in transfers)
            for id in map(UUID, ids):
                Player.objects.filter(id=id).update(balance=F("balance") + won[id])
    seals.enter_all()


def _played(ids: list[str]) -> list[Game]:
    for id in ids:
        ledger.adjust(player_id=UUID(id), amount=1_000_000, reason="benchmark")
    four = list(Player.objects.filter(id__in=ids))
    for number in range(PLAYED):
        _play(four, list(RULESETS)[number % len(RULESETS)])
    latest = Game.objects.filter(creator=four[0]).order_by("-created_at")[:PLAYED]
    return list(latest.prefetch_related("header", "seats", "moves"))


def _winnings(transfers: list[Transfer]) -> Counter[UUID | None]:
    won: Counter[UUID | None] = Counter()
    for transfer in transfers:
        won[transfer.payer_id] -= transfer.amount
        won[transfer.payee_id] += transfer.amount
    return won


def _copy_game(game: Game) -> UUID:
    """Under a new id, with its hashes redone, so that its record verifies."""
    id = uuid4()
    header = json.loads(game.header.json) | {"game": str(id)}
    head, moves = chain.first_hash(header), []
    for move in sorted(game.moves.all(), key=lambda move: move.number):
        head = chain.next_hash(head, move_json(move))
        moves.append(_changed(move, id=None, game_id=id, hash=bytes.fromhex(head)))
    # No two rows may share a commitment, but a record takes its own from the header.
    Game.objects.bulk_create([_changed(game, id=id, series=id, head=head, commitment=id.hex)])
    Header.objects.create(game_id=id, json=json.dumps(header))
    Seat.objects.bulk_create(_changed(seat, id=None, game_id=id) for seat in game.seats.all())
    Move.objects.bulk_create(moves)
    return id


def _copy_transfer(
    old: Transfer, copies: dict[Any, UUID], won: Counter[UUID | None], turn: int
) -> Transfer:
    """Each turn of copies begins with the balances that the last one left."""
    game = copies[old.game]
    new = _changed(old, id=None, game=game, key=old.key.replace(str(old.game), str(game)))
    if old.payer_balance is not None:
        new.payer_balance = old.payer_balance + turn * won[old.payer_id]
    if old.payee_balance is not None:
        new.payee_balance = old.payee_balance + turn * won[old.payee_id]
    return new


def _changed(row: Row, **fields: object) -> Row:
    new = copy(row)
    for name, value in fields.items():
        setattr(new, name, value)
    return new
