"""An arena game as a record, in the service's format but with no seal."""

import uuid
from datetime import UTC, datetime

from games.bots.arena.match import Finished
from games.bots.arena.protocol import STAKE, clock_json, moves_json, occupant_json, time_text
from games.engine import chain, formats
from games.engine.cards import names
from games.engine.deal import commitment_to
from games.engine.notation import Json, result_json


def record_of(finished: Finished, timeout: float) -> Json:
    game, seed, dealt, history, end = finished
    at = time_text(datetime.now(UTC))
    occupants = [occupant_json(seat, player.name) for seat, player in enumerate(game.players)]
    header = {
        "format": formats.LATEST,
        "game": str(uuid.UUID(int=game.number)),
        "previous": None,
        "started_at": at,
        "ruleset": game.ruleset,
        "rules": dealt.rules.as_options(),
        "stake": STAKE,
        "opener": None,
        "commitment": commitment_to(seed),
        "seats": [
            {
                "seat": seat,
                "player_id": occupant["player"] and occupant["player"]["id"],
                "bot": occupant["bot"],
                "client_seed": "",
            }
            for seat, occupant in enumerate(occupants)
        ],
        "clock": clock_json(timeout),
    }
    head, moves = chain.first_hash(header), moves_json(game, history, at)
    for move in moves:
        head = move["hash"] = chain.next_hash(head, move)
    return {
        "header": header,
        "names": [player.name for player in game.players],
        "server_seed": seed.hex(),
        "hands": [names(hand) for hand in dealt.hands],
        "moves": moves,
        "result": result_json(end.result, STAKE),
        "head": head,
    }
