"""Three opponents that measure the bots against play they have never met, under `classic`.

They are held out: train nothing against them, and choose no setting by them.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from games.bots.compiled.guesses import random_card
from games.bots.compiled.jit import Floats, Integers, Records, entry, records
from games.bots.levels import Bot
from games.bots.model.plays import MOST_MOVES, shortlist
from games.bots.model.position import GAME_OVER, PASS
from games.bots.model.seen import as_move, choices, read_view
from games.bots.model.turns import make_move
from games.engine.cards import RANKS, TWO, CardSet, rank_counts
from games.engine.state import Move, PlayedMove
from games.engine.view import SeatView

_GUESSES = 100
_KINGS_AND_UP = -1 << 4 * RANKS.index("K")


def sampler(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    """Deals the hidden cards at random, and makes the move that does best in random play."""
    if not view.legal_plays:
        return Move(view.seat, "pass")
    terms, position = read_view(view, history)
    moves = np.array(choices(view, terms, position))
    won, scratch = np.zeros(len(moves)), np.zeros(MOST_MOVES, np.int64)
    seed = hash((view.hand, position.unplayed, position.table)) % (1 << 32)
    _play_at_random(records([terms]), np.repeat(records([position]), 3), moves, scratch, won, seed)
    return as_move(view.seat, int(moves[won.argmax()]))


def splitter(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    """Splits its hand into the fewest plays, and breaks them only to stop a seat going out."""
    left = {play: _fewest_plays(tuple(rank_counts(view.hand ^ play))) for play in view.legal_plays}
    planned = _fewest_plays(tuple(rank_counts(view.hand)))
    plays = [play for play in left if left[play] == min(left.values())]
    threat = _shortest_rival(view)
    if not plays or (view.can_pass and left[plays[0]] >= planned and threat > 3):
        return Move(view.seat, "pass")
    too_long_to_answer = [play for play in plays if play.bit_count() > threat]
    if threat == 1 and not too_long_to_answer:
        return Move.play(view.seat, max(plays))
    return Move.play(view.seat, min(too_long_to_answer or plays))


def hoarder(view: SeatView, history: Sequence[PlayedMove]) -> Move:
    """Keeps its kings, aces and twos until it has few other cards, or a seat is nearly out."""
    plays = view.legal_plays
    is_time = (view.hand & ~_KINGS_AND_UP).bit_count() <= 3 or _shortest_rival(view) <= 3
    modest = [play for play in plays if not play & _KINGS_AND_UP]
    if not view.can_pass:
        return Move.play(view.seat, max(modest or plays, key=int.bit_count))
    return as_move(view.seat, min(plays if is_time else modest, default=PASS))


STRANGERS: dict[str, Bot] = {"sampler": sampler, "splitter": splitter, "hoarder": hoarder}


@entry
def _play_at_random(
    tables: Records, positions: Records, moves: Integers, scratch: Integers, won: Floats, seed: int
) -> None:
    """`positions` holds the one that is seen, and room for a guess and for a playout."""
    np.random.seed(seed)
    terms, guess, game, me = tables[0], positions[1], positions[2], positions[0].turn
    for _ in range(_GUESSES):
        positions[1] = positions[0]
        hidden: CardSet = guess.unplayed ^ guess.hands[me]
        for seat in range(terms.seats):
            while guess.hands[seat].bit_count() < guess.cards_left[seat]:
                card = random_card(hidden)
                guess.hands[seat] |= card
                hidden ^= card
        for index in range(len(moves)):
            positions[2] = positions[1]
            make_move(terms, game, moves[index], True)
            while game.turn != GAME_OVER:
                count = shortlist(terms, game, scratch)
                make_move(terms, game, scratch[int(np.random.random() * count)], count > 1)
            won[index] += game.stakes[me]


@cache
def _fewest_plays(counts: tuple[int, ...]) -> int:
    """For a hand with this many cards of each rank."""
    if not any(counts):
        return 0
    low = next(rank for rank, count in enumerate(counts) if count)
    shapes = [(width, 1) for width in range(1, counts[low] + 1)]
    for width in (1, 2):
        ends = (end for end in range(low + 3, TWO + 1) if min(counts[low:end]) >= width)
        shapes += [(width, end - low) for end in ends]
    return 1 + min(
        _fewest_plays(tuple(n - width * (low <= at < low + length) for at, n in enumerate(counts)))
        for width, length in shapes
    )


def _shortest_rival(view: SeatView) -> int:
    return min(n for seat, n in enumerate(view.public.cards_left) if n and seat != view.seat)
