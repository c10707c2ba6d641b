"""Where `expert` loses strength: to the cards it cannot see, or to too little work."""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from games.bots import expert
from games.bots.compiled.jit import Records, records
from games.bots.levels import ready_bot
from games.bots.model.seen import as_move, face_up
from games.bots.search import GUESSES_A_ROUND, Search
from games.engine.cards import card_set
from games.engine.deal import deal
from games.engine.play import apply, played, start
from games.engine.rules import Rules
from games.engine.rulesets import rules_for
from games.engine.state import Move, PlayedMove, State
from games.engine.view import SeatView, seat_view

Player: TypeAlias = Callable[[State, Sequence[PlayedMove]], Move]
"""Unlike a bot, it is given every hand."""

RACE = rules_for("classic", {"scoring": "winner_takes_all"})
LONG = expert.METHOD._replace(
    doubt=3.0,
    most_rounds=100 * expert.METHOD.most_rounds,
    most_effort=100 * expert.METHOD.most_effort,
)


def bot(level: str) -> Player:
    choose = ready_bot(level)
    return lambda state, history: choose(on_turn(state), history)


def on_turn(state: State) -> SeatView:
    assert state.turn is not None
    return seat_view(state, state.turn)


def deals(rules: Rules, count: int) -> Iterator[State]:
    rng = random.Random(1)
    for _ in range(count):
        yield start(rules, deal(rng.sample(range(52), 52), 4, rules))


def play(state: State, players: Sequence[Player]) -> tuple[list[Move], int]:
    """The moves, and the winner."""
    moves, history = list[Move](), list[PlayedMove]()
    while state.turn is not None:
        moves.append(players[state.turn](state, history))
        before, state = state, apply(state, moves[-1])
        history.append(played(before, moves[-1], state))
    assert state.result
    return moves, state.result.places.index(1)


def first_in(hero: Player, field: Player, games: int) -> str:
    """The percentage of races that the hero wins, playing each deal from every seat."""

    def wins(dealt: State, seat: int) -> bool:
        return play(dealt, [*[field] * seat, hero, *[field] * (3 - seat)])[1] == seat

    rates = [25 * sum(wins(dealt, seat) for seat in range(4)) for dealt in deals(RACE, games // 4)]
    return f"first in {mean_of(rates, 1)}% of {games} games"


def mean_of(samples: Sequence[float], places: int = 2) -> str:
    """With its 95% margin."""
    margin = 1.96 * statistics.stdev(samples) / len(samples) ** 0.5
    return f"{statistics.fmean(samples):.{places}f} ± {margin:.{places}f}"


def shown_all_hands(state: State, history: Sequence[PlayedMove]) -> Move:
    class Shown(Search):
        def _guesses(self) -> Records:
            return np.repeat(records([face_up(state, history)[1]]), GUESSES_A_ROUND)

    view = on_turn(state)
    return as_move(view.seat, Shown(expert.METHOD, view, history).best() if view.legal_plays else 0)


def gain_from_more_work(dealt: State, seat: int) -> float:
    """Points of one seat's chance to win, summed over its choices and measured on new guesses.

    Playing enough whole games with the long search would take hours.
    """
    gains = []

    def hero(state: State, history: Sequence[PlayedMove]) -> Move:
        view = seat_view(state, seat)
        move = expert.choose(view, history)
        if view.legal_plays:
            search, made = Search(LONG, view, history), card_set(move.cards)
            if (best := search.best()) != made:
                worths = np.vstack([search.round([best, made]) for _ in range(100)]).mean(axis=0)
                # Winning is worth four stakes more than losing.
                gains.append(25 * search.terms.spread * (worths[0] - worths[1]))
        return move

    play(dealt, [hero if other == seat else bot("medium") for other in range(4)])
    return float(sum(gains))


def main() -> None:
    print(f"  shown all hands, against medium: {first_in(shown_all_hands, bot('medium'), 600)}")
    gains = [gain_from_more_work(dealt, at % 4) for at, dealt in enumerate(deals(RACE, 24))]
    print(f"  a hundred times the work: {mean_of(gains, 1)} points more in {len(gains)} games")
