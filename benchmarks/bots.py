"""How `master` does against opponents that it has never met."""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from benchmarks.strangers import STRANGERS
from games.bots.arena.figures import figures_of
from games.bots.arena.match import play_deals
from games.bots.arena.players import Bot
from games.bots.levels import ready_bot
from games.engine.deal import deal
from games.engine.play import apply, played, start
from games.engine.rules import Rules
from games.engine.rulesets import rules_for
from games.engine.state import Move, PlayedMove, State
from games.engine.view import SeatView, seat_view

Player: TypeAlias = Callable[[State, Sequence[PlayedMove]], Move]
"""Unlike a bot, it is given every hand."""

RACE = rules_for("classic", {"scoring": "winner_takes_all"})
GAMES, SEED = 2000, 3001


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


def main() -> None:
    for name, stranger in STRANGERS.items():
        games = play_deals(Bot("master"), [Bot(name, stranger)] * 3, "classic", RACE, SEED)
        figures = figures_of(list(islice(games, GAMES // 4)))
        low, high = figures.win_rate_95
        print(f"  {name}: first in {figures.win_rate:.1%} ({low:.1%} to {high:.1%})", end=", ")
        print(f"at {figures.ms_per_move:.0f} ms a move", flush=True)
