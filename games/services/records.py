"""A game's history and record, built from its rows."""

from collections.abc import Iterable
from typing import cast

from games.engine import chain
from games.engine.cards import card_set, names, read_cards
from games.engine.deal import deal, shuffle
from games.engine.notation import Json, result_json
from games.engine.play import start
from games.engine.shapes import SHAPES
from games.engine.state import Action, PlayedMove, State
from games.models import Move
from games.services.sittings import Sitting
from tienlen_service.plumbing.clock import rfc3339


def first_state(sitting: Sitting) -> State:
    game, seats = sitting.game, sitting.seats
    deck = shuffle(bytes.fromhex(game.server_seed), [seat.client_seed for seat in seats])
    return start(sitting.rules, deal(deck, len(seats), sitting.rules, game.opener), game.opener)


def header_of(sitting: Sitting) -> Json:
    """The chain starts from this, so nothing in it may change after the deal."""
    game = sitting.game
    return {
        "format": chain.FORMAT,
        "game": str(game.id),
        "previous": game.previous_id and str(game.previous_id),
        "started_at": rfc3339(game.started_at),
        "ruleset": game.ruleset,
        "rules": game.rules,
        "stake": game.stake,
        "opener": game.opener,
        "commitment": game.commitment,
        "seats": [
            {
                "seat": seat.number,
                "player_id": seat.player_id and str(seat.player_id),
                "bot": seat.bot or None,
                "client_seed": seat.client_seed,
            }
            for seat in sitting.seats
        ],
    }


def move_json(move: Move) -> Json:
    return {
        "number": move.number,
        "seat": move.seat,
        "action": move.action,
        "cards": move.cards.split(),
        "target": move.target,
        "by": move.by,
        "at": rfc3339(move.at),
        "hash": move.hash,
        "shape": move.shape or None,
        "trick": move.trick,
        "ends_trick": move.ends_trick,
    }


def moves_of(sitting: Sitting, *, after: int = 0) -> list[Move]:
    """Up to the sitting's own state, even if the game has gone on since it was loaded."""
    last = sitting.state.move_count if sitting.dealt else 0
    if after >= last:
        return []
    return list(sitting.game.moves.filter(number__range=(after + 1, last)).order_by("number"))


def history_of(sitting: Sitting) -> list[PlayedMove]:
    return [
        PlayedMove(
            number=move.number,
            seat=move.seat,
            action=cast(Action, move.action),
            cards=card_set(read_cards(move.cards)),
            target=move.target,
            shape=SHAPES.get(move.shape),
            trick=move.trick,
            ends_trick=move.ends_trick,
        )
        for move in moves_of(sitting)
    ]


def record_of(sitting: Sitting, moves: Iterable[Move]) -> Json:
    """It holds the seed and every hand, so only a finished game's may leave the service."""
    return {
        "header": header_of(sitting),
        "names": [seat.player and seat.player.username for seat in sitting.seats],
        "server_seed": sitting.game.server_seed,
        "hands": [names(hand) for hand in first_state(sitting).hands],
        "moves": [move_json(move) for move in moves],
        "result": result_json(sitting.state.result, sitting.game.stake),
        "head": sitting.game.head,
    }
