"""The engine's speed on one core."""

import random
import time

from games.engine.cards import card_set, names
from games.engine.deal import deal
from games.engine.legality import can_pass, legal_plays
from games.engine.play import apply, start
from games.engine.rulesets import RULESETS, rules_for
from games.engine.state import Move


def moves_a_second(ruleset: str, games: int = 2000) -> float:
    """Random legal play, with the legal plays listed at each turn."""
    rng, rules, moves = random.Random(1), rules_for(ruleset), 0
    began = time.process_time()
    for _ in range(games):
        state = start(rules, deal(rng.sample(range(52), 52), 4, rules))
        while (seat := state.turn) is not None:
            plays = legal_plays(state, seat)
            pick = rng.randrange(len(plays) + can_pass(state, seat))
            move = Move.play(seat, plays[pick]) if pick < len(plays) else Move(seat, "pass")
            state = apply(state, move)
        moves += state.move_count
    return moves / (time.process_time() - began)


def worst_counts() -> tuple[int, ...]:
    """Cards of each rank in the 18-card hand with most sequences and pair runs, by full search."""

    def search(counts: tuple[int, ...], singles: int, pairs: int) -> tuple[int, tuple[int, ...]]:
        left = 18 - sum(counts)
        if not left or len(counts) == 13:
            return (-(10**9) if left else 0, counts)
        best = (-(10**9), counts)
        for count in range(1, min(4, left) + 1):
            grown, plays = (*counts, count), 2**count - 1
            new_singles, new_pairs = singles, pairs
            if len(grown) >= 3:
                a, b, c = grown[-3:]
                new_singles = singles * c + a * b * c
                new_pairs = (pairs + a * (a - 1) // 2 * b * (b - 1) // 2) * c * (c - 1) // 2
            rest, found = search(grown, new_singles, new_pairs)
            best = max(best, (rest + plays + new_singles + new_pairs, found))
        return best

    return search((), 0, 0)[1]


def main() -> None:
    for ruleset in RULESETS:
        print(f"{ruleset:15} {moves_a_second(ruleset):8,.0f} moves a second")
    counts = worst_counts()
    hand = card_set(rank * 4 + suit for rank, count in enumerate(counts) for suit in range(count))
    other = 1 << max(card for card in range(52) if not hand >> card & 1)
    state = start(rules_for("classic", {"twos_in_runs": True}), [hand, other], opener=0)
    began = time.process_time()
    for _ in range(100):
        plays = legal_plays(state, 0)
    took = (time.process_time() - began) * 10
    print(f"{' '.join(names(hand))}: {len(plays)} plays in {took:.2f} ms")
