"""Positions written as text, and seeded random rules, deals and games."""

import json
from pathlib import Path

from games.engine.cards import card_set, names, read_cards
from games.engine.deal import deal
from games.engine.legality import can_pass, check, legal_plays
from games.engine.play import apply, start
from games.engine.refusals import Refusal
from games.engine.rules import Penalties
from games.engine.rulesets import rules_for
from games.engine.shapes import BOMB_SHAPES, TWOS_TARGETS
from games.engine.state import Move

CASES = Path(__file__).parent.parent / "cases"


def cases(name):
    return json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))


def cards(text):
    return card_set(read_cards(text))


def move(text):
    """`0 3S 3C`, `1 pass`, `2 resign` or `0 peek 1`."""
    seat, first, *rest = text.split()
    if first in ("pass", "resign", "peek"):
        return Move(int(seat), first, target=int(rest[0]) if rest else None)
    return Move(int(seat), "play", read_cards([first, *rest]))


def position(hands, moves="", ruleset="classic", opener=0, **options):
    """Hands are split by `|` and moves by `,`."""
    state = start(rules_for(ruleset, options), [cards(h) for h in hands.split("|")], opener)
    for text in filter(None, moves.split(",")):
        state = apply(state, move(text))
    return state


def refusal(state, move):
    try:
        check(state, move)
    except Refusal as refused:
        return refused
    return None


def plays(state, seat):
    return [" ".join(names(play)) for play in legal_plays(state, seat)]


def random_options(rng):
    def some(choices):
        return rng.sample(list(choices), rng.randint(0, len(choices)))

    options = {
        name: rng.random() < 0.5
        for name in ("twos_in_runs", "finish_on_two", "pass_locks_out", "jump_in")
    }
    pair_runs = rng.random() < 0.8
    keys = some([shape.name for shape in BOMB_SHAPES if pair_runs or shape.width == 4])
    bombs = {
        key: some([*TWOS_TARGETS, *(k for k in keys if k != key)]) or ["twos:1"] for key in keys
    }
    prices = {name: rng.choice([0, 1, 3, 20]) for name in Penalties._fields}
    penalties = prices if rng.random() < 0.6 else None
    instant_wins = some(["dragon", "five_pair_run", "four_twos", "six_pairs"])
    return options | {
        "three_player_deal": rng.choice([13, 17]),
        "first_lead": rng.choice(["lowest_card", "winner"]),
        "pair_runs": pair_runs,
        "follow_suit": rng.random() < 0.25,
        "bombs": bombs,
        "interrupts": some(keys),
        "peeks": rng.randint(0, 3),
        "instant_wins": instant_wins if rng.random() < 0.2 else [],
        "instant_win_price": rng.randint(1, 30),
        "scoring": rng.choice(["loser_pays", "ranked", "per_card", "winner_takes_all"]),
        "penalties": penalties,
        "loss_cap": rng.choice([1, 5, 40, 1000]) if penalties or rng.random() < 0.3 else None,
    }


def random_deck(rng, seats):
    """Half of the decks deal cards of a rank together, so that hands are rich in bombs."""
    if rng.random() < 0.5:
        return rng.sample(range(52), 52)
    clump = rng.choice([2, 4])
    clumps = [range(low, low + clump) for low in range(0, 52, clump)]
    # Twos come early, so that they are dealt at small tables too.
    clumps.sort(key=lambda c: (c[0] // 4 + 1) % 13 + 13 * rng.choice([0, 0, 1]) + rng.random())
    order = [card for c in clumps for card in c]
    positions = sorted(range(52), key=lambda p: (p >= 13 * seats, p % seats))
    return [card for _, card in sorted(zip(positions, order, strict=True))]


def random_start(rng, rules=None, seats=None):
    rules = rules or rules_for("classic", random_options(rng))
    seats = seats or rng.randint(2, 4)
    opener = rng.choice([None, rng.randrange(seats)])
    return start(rules, deal(random_deck(rng, seats), seats, rules, opener), opener)


def random_move(rng, state):
    """A legal move by any seat: mostly on turn, sometimes out of turn, a peek or a resignation."""
    seat = rng.randrange(len(state.hands))
    luck = rng.random()
    rare = Move(seat, "resign") if luck < 0.01 else Move(seat, "peek", (), rng.randrange(4))
    if luck < 0.06 and not refusal(state, rare):
        return rare
    if luck < 0.7 or not legal_plays(state, seat):
        seat = state.turn
    choices = legal_plays(state, seat)
    if can_pass(state, seat) and (not choices or rng.random() < 0.25):
        return Move(seat, "pass")
    return Move.play(seat, rng.choice(choices))


def random_game(rng, rules=None, seats=None):
    """Every state of a game, from the deal to the result."""
    state = random_start(rng, rules, seats)
    yield state
    while not state.result:
        state = apply(state, random_move(rng, state))
        yield state
