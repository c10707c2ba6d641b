"""Tiến Lên as a PettingZoo AEC environment. It needs the extra `research`."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from games.bots.levels import LEVELS, may_interject, ready_bot, ready_interjector
from games.engine.cards import written
from games.engine.deal import deal
from games.engine.legality import legal_plays
from games.engine.options import BadOption
from games.engine.play import apply, played, start
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.engine.rulesets import DEFAULT_RULESET, RULESETS, rules_for
from games.engine.state import Move, PlayedMove, Seat
from games.engine.view import seat_view
from games.research import encoding
from games.research.encoding import ACTIONS, OBSERVATION_SIZE, PASS, Observation


class TienLenEnv(AECEnv[str, Observation, int | None]):
    """An episode is one game. `opponents` are levels, which take the last seats."""

    metadata = {"name": "tienlen_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        ruleset: str = DEFAULT_RULESET,
        options: Mapping[str, Any] | None = None,
        players: int = MAX_SEATS,
        opponents: Sequence[str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        opponents = () if opponents is None else opponents
        _check(ruleset, players, opponents, render_mode)
        try:
            self.render_mode, self._rules = render_mode, rules_for(ruleset, options)
        except BadOption as error:
            raise ValueError(f"options: {error}") from None
        self._seats = {f"player_{seat}": seat for seat in range(players - len(opponents))}
        self._levels = dict(enumerate(opponents, len(self._seats)))
        self._bots = {seat: ready_bot(level) for seat, level in self._levels.items()}
        self._players, self._rng = players, random.Random()
        self.possible_agents, self.agents = list(self._seats), list[str]()
        self.action_spaces = {agent: _action_space() for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A game that ends before any agent has a move, as by an instant win, is dealt again."""
        if seed is not None:
            self._rng.seed(int(seed))
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: dict[str, Any]() for agent in self.agents}
        while True:
            hands = deal(self._rng.sample(range(52), 52), self._players, self._rules)
            self._state, self._history = start(self._rules, hands), list[PlayedMove]()
            self._jumpers: list[Seat] = []
            if self._ask_next_agent():
                return

    def observe(self, agent: str) -> Observation:
        if agent == self.agent_selection and not self._state.result:
            return encoding.observation_of(self._view, self._history, self._actions)
        view = seat_view(self._state, self._seats[agent])
        return encoding.observation_of(view, self._history, [])

    def step(self, action: int | None) -> None:
        """An action that is not in the mask raises `ValueError`, and changes nothing."""
        if not self.agents:
            raise RuntimeError("No game is in progress: call reset().")
        if self._state.result:
            self._was_dead_step(action)
            return
        if action is None or action not in self._actions:
            legal = sorted(self._actions)
            raise ValueError(f"{self.agent_selection} may take {legal}, and not {action!r}.")
        if action != PASS or self._view.can_pass:
            self._make(encoding.move_of(self._view, self._plays, int(action)))
        if not self._ask_next_agent():
            self._pay()

    def render(self) -> str | None:
        """Every hand, for whoever is watching."""
        if self.render_mode is None:
            return None
        table, hands = self._state.table, self._state.hands
        lines = [f"seat {seat}: {written(hand)}" for seat, hand in enumerate(hands)]
        return "\n".join([*lines, f"table: {written(table.play.cards if table else 0)}"])

    def close(self) -> None:
        """It holds nothing to release."""

    def _ask_next_agent(self) -> bool:
        """The levels move until an agent must. False if the game ends first."""
        while (turn := self._state.turn) is not None:
            seat = self._jumpers.pop(0) if self._jumpers else turn
            view = seat_view(self._state, seat)
            if seat not in self._levels:
                self.agent_selection, self._view = self.possible_agents[seat], view
                self._plays = encoding.legal_plays(view)
                self._actions = encoding.legal_actions(view, self._plays)
                return True
            think = self._bots[seat] if seat == turn else ready_interjector(self._levels[seat])
            if move := think(view, self._history):
                self._make(move)
        return False

    def _make(self, move: Move) -> None:
        before = self._state
        self._state = state = apply(before, move)
        self._history.append(played(before, move, state))
        if state.rules.jump_in and state.turn is not None and move.action != "peek":
            self._jumpers = list(filter(self._may_jump_in, state.seats_after(state.turn)))

    def _may_jump_in(self, seat: Seat) -> bool:
        is_keen = seat not in self._levels or may_interject(self._levels[seat], self._rules)
        return is_keen and bool(legal_plays(self._state, seat))

    def _pay(self) -> None:
        result = self._state.result
        assert result is not None
        for agent, seat in self._seats.items():
            self.rewards[agent] = float(result.stakes_won(seat))
            self.terminations[agent] = True
            self.infos[agent] = {"place": result.places[seat]}
        self._accumulate_rewards()


def _action_space() -> spaces.Space[Any]:
    return spaces.Discrete(ACTIONS)


def _observation_space() -> spaces.Space[Any]:
    sizes = {"observation": OBSERVATION_SIZE, "action_mask": ACTIONS}
    return spaces.Dict({name: spaces.Box(0, 1, (size,), np.int8) for name, size in sizes.items()})


def _check(ruleset: str, players: int, opponents: Sequence[str], render_mode: str | None) -> None:
    if ruleset not in RULESETS:
        raise ValueError(f"ruleset: {ruleset!r} is not one of {', '.join(RULESETS)}.")
    if players not in range(MIN_SEATS, MAX_SEATS + 1):
        raise ValueError(f"players: {players!r} is not from {MIN_SEATS} to {MAX_SEATS}.")
    if not set(opponents) <= set(LEVELS):
        raise ValueError(f"opponents: {opponents!r} is not a list of {', '.join(LEVELS)}.")
    if len(opponents) >= players:
        raise ValueError(f"opponents: {len(opponents)} leave no seat of {players} for an agent.")
    if render_mode not in (None, "ansi"):
        raise ValueError(f"render_mode: {render_mode!r} is not 'ansi' or None.")
