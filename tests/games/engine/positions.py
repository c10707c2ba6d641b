"""Positions written as text, and seeded random rules, deals and games."""

import json
from pathlib import Path

from msgspec import inspect as kinds

from games.engine.cards import card_set, names, read_cards
from games.engine.deal import deal
from games.engine.legality import can_pass, check, legal_plays
from games.engine.options import KINDS, BadOption, read_rules
from games.engine.play import apply, start
from games.engine.refusals import Refusal
from games.engine.rulesets import rules_for
from games.engine.shapes import BOMB_SHAPES, TWOS_TARGETS
from games.engine.state import Move

CASES = Path(__file__).parents[2] / "cases"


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


def some(rng, choices):
    return rng.sample(list(choices), rng.randint(0, len(choices)))


def random_value(rng, kind):
    match kind:
        case kinds.BoolType():
            return rng.random() < 0.5
        case kinds.LiteralType(choices):
            return rng.choice(choices)
        case kinds.IntType(ge=least, le=most):
            return rng.choice([least, least + 1, least + 3, rng.randint(least, most), most])
        case kinds.UnionType((other, kinds.NoneType())):
            return random_value(rng, other) if rng.random() < 0.65 else None
        case kinds.VarTupleType(kinds.LiteralType(choices)):
            return some(rng, choices)
        case kinds.VarTupleType(item, max_length=length):
            return [random_value(rng, item) for _ in range(length)]
        case kinds.NamedTupleType(fields=fields):
            return {field.name: random_value(rng, field.type) for field in fields}
    raise NotImplementedError(kind)


def random_options(rng):
    """Drawn from the options' declarations, so a new option is here as soon as it is there."""
    options = {o: random_value(rng, KINDS[o]) for o in KINDS if o not in ("bombs", "interrupts")}
    # These leave few plays, few bombs or no game at all, so they are made rarer.
    for option, usual in (("follow_suit", False), ("pair_runs", True), ("instant_wins", [])):
        if rng.random() < 0.6:
            options[option] = usual
    keys = some(rng, [s.name for s in BOMB_SHAPES if options["pair_runs"] or s.width == 4])
    options["bombs"] = {
        key: some(rng, [*TWOS_TARGETS, *(k for k in keys if k != key)]) or ["twos:1"]
        for key in keys
    }
    options["interrupts"] = some(rng, keys)
    try:
        read_rules(options)
    except BadOption:
        options["loss_cap"] = rng.choice([1, 5, 40, 1000])
    return options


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
