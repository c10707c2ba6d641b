"""Steps that need the service's own code and database: see `measures.in_django`."""

import time
from collections.abc import Sequence
from typing import Any
from uuid import UUID, uuid4

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.services import players
from accounts.services.credentials import Credential
from accounts.services.locks import locked_player
from accounts.services.tokens import issue
from games.bots import easy
from games.engine.rulesets import RULESETS, rules_for
from games.engine.view import seat_view
from games.services import moves, sittings, tables
from games.services.sweep import sweep
from tienlen_service.plumbing.db.transactions import writing


def finished_games(count: int, ids: Sequence[str] = ()) -> None:
    """Staked games under each rule set in turn, of these four players or new ones every 50."""
    for first in range(0, count, 50):
        with writing():
            four = list(Player.objects.filter(id__in=ids)) or [
                players.sign_up(username=None, password_hash="!", email="", language="en")
                for _ in range(4)
            ]
            for player in four:
                ledger.adjust(player_id=player.id, amount=10_000, reason="benchmark")
            for number in range(first, first + 50):
                _play(four, list(RULESETS)[number % len(RULESETS)])


def entries(player_id: str, count: int) -> None:
    with locked_player(UUID(player_id)) as player:
        for _ in range(count):
            ledger.pay(payer=None, payee=player, amount=1, game=uuid4(), index=0, reason="loser")


def tokens(count: int) -> None:
    for player in Player.objects.order_by("created_at")[:count]:
        print(issue(by=Credential(player))[1])


def sweeps(count: int) -> None:
    for _ in range(count):
        began = time.perf_counter()
        sweep()
        print(time.perf_counter() - began)


def _play(four: list[Player], ruleset: str) -> None:
    clock: dict[str, Any] = {"turn_seconds": 60, "reserve_seconds": 0, "missed_turns": 3}
    terms = tables.Terms(ruleset=ruleset, rules=rules_for(ruleset), players=4, stake=1, **clock)
    id = tables.open_table(creator=four[0], terms=terms).game.id
    for player in four[1:]:
        tables.join(game_id=id, player=player, client_seed="")
    with sittings.locked(id) as sitting:
        while seat := sitting.on_turn:
            moves.make(sitting, easy.choose(seat_view(sitting.state, seat.number), ()), by="player")
