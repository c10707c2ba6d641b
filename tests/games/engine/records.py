"""Records of random games, written as the service writes them."""

from games.engine import chain, formats
from games.engine.cards import names
from games.engine.deal import commitment_to, deal, shuffle
from games.engine.notation import played_json, result_json
from games.engine.play import apply, played, start
from tests.games.engine.positions import random_move

AT = "2026-02-17T00:00:00.000Z"
CLOCK = {"turn_seconds": 30, "reserve_seconds": 60, "missed_turns": 3}


def random_record(rng, rules, ruleset="classic", seeds=("an", "", "", ""), choose=random_move):
    seed = rng.randbytes(32)
    header = {
        "format": formats.LATEST,
        "game": "1accc67d-06ed-417e-8a9e-dee349556fb3",
        "previous": None,
        "started_at": AT,
        "ruleset": ruleset,
        "rules": rules.as_options(),
        "stake": 10,
        "opener": None,
        "commitment": commitment_to(seed),
        "seats": [
            {"seat": n, "player_id": f"{n}" * 36, "bot": None, "client_seed": client_seed}
            for n, client_seed in enumerate(seeds)
        ],
        "clock": dict(CLOCK),
    }
    hands = deal(shuffle(seed, seeds), len(seeds), rules)
    state, head, moves = start(rules, hands), chain.first_hash(header), []
    while not state.result:
        move = choose(rng, state)
        before, state = state, apply(state, move)
        moves.append(played_json(played(before, move, state)) | {"by": "player", "at": AT})
        head = moves[-1]["hash"] = chain.next_hash(head, moves[-1])
    return {
        "header": header,
        "names": [None] * len(seeds),
        "server_seed": seed.hex(),
        "hands": [names(hand) for hand in hands],
        "moves": moves,
        "result": result_json(state.result, 10),
        "head": head,
    }
